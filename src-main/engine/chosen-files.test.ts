import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { newHome, scan, Watching } from '../testing/watching.ts';
import { withEngine } from './one-shot.ts';

const KEY = `sk-ant-api03-${'aB3dE6gH9k'.repeat(9)}`;
const SETTINGS = {
  model: 'opus',
  hooks: { Stop: [{ hooks: [{ type: 'command', command: 'make check' }] }] },
  permissions: { allow: ['Bash(ls)', 'Bash(make)', 'Read'] },
};
const STEPS = ['fetch orders', 'check totals', 'write report', 'send invoices', 'archive month', 'close books'];
const SCRIPT = `def run():\n${STEPS.map((step) => `    step("${step}")\n`).join('')}    return 0\n\n# Runs every night.\nrun()\n`;

const pretty = (value, indent: string | number = 2) => `${JSON.stringify(value, null, indent)}\n`;

async function kept(name, content) {
  const home = newHome();
  const file = path.join(home.path, 'own', name);
  const ask = (job) => withEngine(home.machine(), (_, { api }) => job(api));
  home.write(file, content);
  await ask((api) => api.keep({ path: file }));
  return {
    home,
    file,
    ask,
    save: (next) => {
      home.write(file, next);
      return scan(home);
    },
    repair: (repair) => ask((api) => api.repair({ repair })),
    log: () => ask((api) => api.log({ path: file })),
    read: () => home.read(file),
  };
}

describe('JSON', () => {
  test('layout, order, a changed value, one permission and a comment are no loss', async () => {
    const { save } = await kept('settings.json', pretty(SETTINGS));
    const { model, hooks, permissions } = SETTINGS;
    for (const text of [
      JSON.stringify({ permissions, hooks, model }),
      pretty({ ...SETTINGS, model: 'sonnet' }),
      pretty(SETTINGS),
      pretty({ ...SETTINGS, permissions: { allow: ['Read', 'Bash(ls)'] } }),
      `// Mine\n${pretty(SETTINGS)}`,
      JSON.stringify(SETTINGS),
    ])
      expect(await save(text)).toEqual([]);
  });

  test('lost hooks come back beside later changes, in the file’s own form, and can be undone', async () => {
    const form = (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le');
    const odd = '{\n\t"9": 12345678901234567890123,\n\t"1": 1.0,\n\t"__proto__": {\n\t\t"a": 1\n\t},';
    const text = (value) => form(pretty(value, '\t').replace('{', odd));
    const { file, save, repair, ask } = await kept('settings.json', text(SETTINGS));
    const [incident] = await save(text({ model: 'haiku', permissions: SETTINGS.permissions }));
    expect(incident).toMatchObject({ kind: 'wiped', level: 'alert', rule: 'settings-gone' });
    const later = { model: 'haiku', permissions: { allow: ['Read'].concat('Bash(ls)') }, theme: 'dark' };
    await save(text(later));
    const { operation } = await repair({ kind: 'recover', incident: incident.id });
    expect(fs.readFileSync(file)).toEqual(text({ model: 'haiku', hooks: SETTINGS.hooks, ...later }));
    await ask((api) => api.undo({ operation }));
    expect(fs.readFileSync(file)).toEqual(text(later));
  });

  test('JSON in a file that is named as Markdown stays valid', async () => {
    const { save, repair, read } = await kept('settings.md', pretty(SETTINGS));
    const [incident] = await save(pretty({ theme: 'dark' }));
    await save(pretty({ theme: 'dark', verbose: true }));
    await repair({ kind: 'recover', incident: incident.id });
    expect(JSON.parse(read())).toEqual({ ...SETTINGS, theme: 'dark', verbose: true });
  });

  test('JSON that is cut off is an alert, and a slip is a notice that its mending resolves', async () => {
    const { save, repair, read } = await kept('settings.json', pretty(SETTINGS));
    const [cut] = await save(pretty(SETTINGS).slice(0, 90));
    expect(cut).toMatchObject({ level: 'alert', rule: 'json-broken' });
    await repair({ kind: 'recover', incident: cut.id });
    expect(read()).toBe(pretty(SETTINGS));
    expect(await save(pretty(SETTINGS).replace(',', ''))).toMatchObject([{ level: 'notice' }]);
    expect(await save(JSON.stringify({ ...SETTINGS, model: 'haiku' }))).toEqual([]);
  });

  test('settings that are replaced while invalid come back, and a repair says what it leaves out', async () => {
    const { save, repair, read, ask } = await kept('settings.json', pretty(SETTINGS));
    const [slip] = await save(pretty(SETTINGS).replace('{', '{ "theme": "dark"'));
    const recover = { kind: 'recover', incident: slip.id };
    expect((await ask((api) => api.preview({ repair: recover }))).warnings.join()).toContain('something new');
    expect(await save('{"model":"haiku"}')).toMatchObject([{ id: slip.id }]);
    await repair(recover);
    expect(JSON.parse(read())).toEqual({ ...SETTINGS, model: 'haiku' });
  });

  test('a key is no finding, is not put back, and does not cost the file its new one', async () => {
    const withKey = (key) => ({ ...SETTINGS, env: { DEBUG: '1', API_KEY: key } });
    const { save, repair, read, ask, log } = await kept('settings.json', JSON.stringify(withKey(KEY)));
    expect(await ask((api) => api.doctor({}))).toEqual([]);
    expect(await save(JSON.stringify(withKey(`${KEY}new`)))).toEqual([]);
    await repair({ kind: 'revert', version: (await log())[0].id });
    expect(JSON.parse(read())).toEqual(withKey(`${KEY}new`));
    const [incident] = await save('{}');
    const { notes } = await repair({ kind: 'recover', incident: incident.id });
    expect(JSON.parse(read())).toEqual({ ...SETTINGS, env: { DEBUG: '1' } });
    expect(notes.join()).toContain('left out');
  });

  test('one line comes back inside what held it, and an old change is reverted by key', async () => {
    const { save, repair, read, log } = await kept('settings.json', pretty(SETTINGS));
    await save(pretty({ ...SETTINGS, model: 'haiku' }));
    await save('{"model":"haiku"}');
    const [, changed, first] = await log();
    await repair({ kind: 'line', version: first.id, text: '"Bash(make)",' });
    await repair({ kind: 'revert', version: changed.id });
    expect(read()).toBe('{"model":"opus","permissions":{"allow":["Bash(make)"]}}');
  });
});

describe('code', () => {
  test('lost lines come back where the merge is clean, with their white space', async () => {
    const { save, repair, read } = await kept('nightly.py', SCRIPT);
    const cut = SCRIPT.replace(/ {4}step.*\n/g, '').replace('night', 'evening');
    const [incident] = await save(cut);
    await save(`${cut}print( "done" )\n`);
    await repair({ kind: 'recover', incident: incident.id });
    expect(read()).toBe(`${SCRIPT.replace('night', 'evening')}print( "done" )\n`);
  });

  test('a merge that is not clean is refused, even if only white space differs', async () => {
    const { save, repair, read, log } = await kept('nightly.py', SCRIPT);
    await save(SCRIPT.replace('return 0', 'return 1'));
    const latest = SCRIPT.replace('    return 0', '\treturn 1');
    await save(latest);
    await expect(repair({ kind: 'revert', version: (await log())[1].id })).rejects.toThrow('Restore a whole version');
    expect(read()).toBe(latest);
  });

  test('a value that is set back is no rollback', async () => {
    const { save } = await kept('config.toml', 'name = "shop"\ndebug = false\n');
    await save('name = "shop"\ndebug = true\n');
    expect(await save('name = "shop"\ndebug = false\n')).toEqual([]);
  });

  test('a binary file comes back whole, and is never merged', async () => {
    const picture = (seed) => Buffer.from(Array.from({ length: 3000 }, (_, i) => (i * i + seed * i) % 256));
    const { file, save, repair, log } = await kept('logo.png', picture(1));
    expect(await save(picture(2))).toEqual([]);
    await save(picture(3));
    await expect(repair({ kind: 'revert', version: (await log())[1].id })).rejects.toThrow('binary');
    const [incident] = await save('');
    await repair({ kind: 'recover', incident: incident.id });
    expect(fs.readFileSync(file)).toEqual(picture(3));
  });
});

describe('keeping', () => {
  test('what cannot be kept is refused with its cause, and nothing is kept twice', async () => {
    const { home, file, ask } = await kept('notes.txt', 'one\n');
    const large = path.join(home.path, 'large.bin');
    home.write(large, '');
    fs.truncateSync(large, 17 * 2 ** 20);
    const keep = (given) => ask((api) => api.keep({ path: given }));
    await expect(keep(home.path)).rejects.toThrow('a folder');
    await expect(keep(`${file}.not`)).rejects.toThrow('no such file');
    await expect(keep(large)).rejects.toThrow('larger than');
    await expect(keep(path.join(home.data, 'settings.json'))).rejects.toThrow('own data');
    home.write(home.shared, '- A note\n');
    for (const each of [file, home.shared]) expect(await keep(each)).toMatchObject({ changed: false });
    expect((await ask((api) => api.settings({}))).chosenFiles).toEqual([file]);
  });

  test('a running watcher picks a file up at once, and stopping is no deletion', async () => {
    const home = newHome();
    const file = path.join(home.path, 'own', 'notes.txt');
    const ask = (job) => withEngine(home.machine(), (_, { api }) => job(api));
    home.write(file, 'one\n');
    // Only Linux hears Claude's own folder appear.
    fs.mkdirSync(home.claude, { recursive: true });
    const watching = await Watching.start(home);
    await ask((api) => api.keep({ path: file }));
    expect(await ask((api) => api.log({ path: file }))).toHaveLength(1);
    await watching.save(file, 'one\ntwo\n');
    await watching.api.stopKeeping({ path: file });
    await watching.save(home.shared, '- A note\n');
    fs.rmSync(file);
    await watching.save(home.shared, '- A note\n- And another\n');
    expect(await ask((api) => api.log({ path: file }))).toHaveLength(2);
    expect(await ask((api) => api.presentFiles({}))).toMatchObject([{ path: home.shared }]);
  });
});
