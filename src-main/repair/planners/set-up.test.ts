import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { runCommand } from '../../engine/one-shot.ts';
import { text } from '../../testing/home.ts';
import type { Home } from '../../testing/home.ts';
import { needs } from '../../testing/lacks.ts';
import { madeUpToken } from '../../testing/prose.ts';
import { newHome, scan, Watching } from '../../testing/watching.ts';

const on = (home: Home, job) => runCommand(home.machine(), () => undefined, job);
const entry = (name: string): string => `- [${name}](${name}.md) — about ${name}`;

async function setUp(home: Home, from: Home, { withCode = false } = {}) {
  await scan(from);
  return on(home, async (api) => {
    await api.importHistory({ folder: from.data });
    const offers = (await api.move({})).code;
    const repair = { kind: 'set-up', code: withCode ? offers.flatMap(({ files }) => files) : [] };
    return { ...(await api.repair({ repair })), offers };
  });
}

function fill(home: Home, { memory, index }, names: string[]): void {
  for (const name of names) home.write(path.join(memory, `${name}.md`), text(`All about ${name}.`));
  home.write(index, text(names.map(entry)));
}

test('memory is joined, what is deleted here stays away, and an undo takes all back', async () => {
  const [old, home] = [newHome(), newHome()];
  const [there, here] = [old.project('shop'), home.project('shop')];
  const [oldRules, rules] = [old, home].map(({ claude }) => path.join(claude, 'CLAUDE.md')) as [string, string];
  fill(old, there, ['deploy', 'billing']);
  old.write(oldRules, text('# Me', '- shared', '- from there', '- unwanted', `- key ${madeUpToken()}`));
  old.write(path.join(old.claude, 'rules', 'web', 'css.md'), 'Use grid.');
  fill(home, here, ['today']);
  home.write(rules, '# Me\r\n- mine\r\n- shared\r\n');

  const first = await setUp(home, old);
  expect(home.read(rules)).toBe('# Me\r\n- mine\r\n- shared\r\n- from there\r\n- unwanted\r\n');
  expect(first.notes.join()).toContain('key or token');
  expect(home.read(here.index)).toBe(text(['today', 'deploy', 'billing'].map(entry)));
  expect((await setUp(home, old)).operation).toBeNull();
  await on(home, async (api) => {
    const [version] = await api.log({ path: rules });
    const blamed = await api.blame({ file: version.fileId });
    expect(blamed.filter(({ arrival }) => arrival === 'in-stillkept')).toEqual([]);
    expect(await api.learned({ since: 0 })).toEqual([]);
    await api.undo({ operation: first.operation });
  });
  expect(fs.existsSync(path.join(home.claude, 'rules'))).toBe(false);
  expect(await scan(home)).toEqual([]);

  expect((await setUp(home, old)).paths).toEqual(first.paths);
  expect(await scan(home)).toEqual([]);
  home.write(rules, text('# Me', '- mine', '- shared', '- from there'));
  fs.rmSync(path.join(here.memory, 'billing.md'));
  home.write(here.index, text(['today', 'deploy'].map(entry)));
  fill(old, there, ['deploy', 'later']);
  old.write(there.index, text(entry('deploy'), `${entry('billing')}, reworded`, entry('later')));
  old.write(oldRules, text('# Me', '- unwanted', '- new there'));
  await setUp(home, old);
  expect(home.read(rules)).toBe(text('# Me', '- mine', '- shared', '- from there', '- new there'));
  expect(home.read(here.index)).toBe(text(['today', 'deploy', 'later'].map(entry)));
  expect(fs.existsSync(path.join(here.memory, 'billing.md'))).toBe(false);

  // And back again: the old computer gets what is new, and not what it had deleted.
  await setUp(old, home);
  expect(old.read(oldRules)).toBe(text('# Me', '- unwanted', '- new there', '- mine'));
});

test('code comes only when ticked, and whole; a file that cannot be written is named', async () => {
  needs('file modes');
  needs('symbolic links');
  const [old, home] = [newHome(), newHome()];
  const [there, here] = [old.project('shop'), home.project('shop')];
  const skill = (on: Home, ...names: string[]): string => path.join(on.claude, 'skills', ...names);
  for (const name of ['ship', 'lint']) {
    old.write(skill(old, name, 'SKILL.md'), text(`How to ${name}.`));
    old.write(skill(old, name, 'run.sh'), text('true'));
  }
  fs.chmodSync(skill(old, 'ship', 'run.sh'), 0o4755);
  home.write(skill(home, 'lint', 'SKILL.md'), text('My own way.'));
  fill(old, there, ['deploy', 'blocked']);
  fs.mkdirSync(path.join(here.memory, 'blocked.md'), { recursive: true });
  old.write(path.join(there.folder, '.claude', 'rules', 'a.md'), text('A rule.'));
  const outside = path.join(home.root, 'outside');
  fs.mkdirSync(outside);
  fs.symlinkSync(outside, path.join(here.folder, '.claude'));

  const { offers, notes } = await setUp(home, old);
  expect(offers.map(({ name }) => name)).toEqual(['ship']);
  expect(fs.existsSync(skill(home, 'ship'))).toBe(false);
  expect(notes.join()).toMatch(/“ship”.*blocked\.md.*“lint”/);
  expect(home.read(here.index)).toBe(text(entry('deploy')));
  expect(fs.readdirSync(outside)).toEqual([]);
  await setUp(home, old, { withCode: true });
  expect(fs.statSync(skill(home, 'ship', 'run.sh')).mode & 0o7777).toBe(0o755);
  expect(fs.readdirSync(skill(home, 'lint'))).toEqual(['SKILL.md']);
});

test('a computer without Claude’s folder gets exact bytes, and two old computers double nothing', async () => {
  const [one, other, home] = [newHome(), newHome(), newHome()];
  const at = ({ claude }: Home, name = 'CLAUDE.md'): string => path.join(claude, name);
  one.write(at(one), '- shared\r\n- @style.md');
  one.write(at(one, 'style.md'), 'Be brief.');
  other.write(at(other), text('- shared', '- other'));
  await setUp(home, one);
  expect([home.read(at(home)), home.read(at(home, 'style.md'))]).toEqual(['- shared\r\n- @style.md', 'Be brief.']);
  await setUp(home, other);
  expect(home.read(at(home))).toBe('- shared\r\n- @style.md\r\n- other\r\n');
});

test('Cowork’s projects are joined one by one, with their folders as they lie here', async () => {
  const [old, home] = [newHome(), newHome()];
  const list = path.join(home.desktop, path.relative(old.desktop, old.account), 'spaces.json');
  const project = (id: string, instructions: string, on: Home) => ({
    id,
    name: id,
    instructions,
    folders: [{ path: path.join(on.path, id) }],
  });
  old.write(path.join(old.claude, 'CLAUDE.md'), text('- Be brief.'));
  const spaces = [project('taxes', '- there\n', old), project('garden', '', old)];
  old.write(path.join(old.account, 'spaces.json'), JSON.stringify({ spaces }));
  home.write(list, JSON.stringify({ spaces: [project('taxes', '- here\n', home)] }));
  await setUp(home, old);
  expect(JSON.parse(home.read(list))).toEqual({
    spaces: [project('taxes', '- here\n- there\n', home), project('garden', '', home)],
  });
  expect((await setUp(home, old)).operation).toBeNull();
});

test('a project waits, is offered when it appears, and keeps its authors', async () => {
  const [old, home] = [newHome(), newHome()];
  const there = old.project('shop');
  const many = Array.from({ length: 150 }, (_, i) => `- fact ${i}`);
  old.write(there.index, text(many));
  old.write(path.join(there.memory, 'torn.md'), text('Whole.'));
  await scan(old);
  old.write(path.join(there.memory, 'torn.md'), new Uint8Array(7));
  const session = old.session(there.folder);
  session.write(path.join(there.memory, 'deploy.md'), text('Ship on Monday.'));
  expect((await setUp(home, old)).operation).toBeNull();

  const here = home.project('shop');
  home.write(here.index, text(many.map((line) => `${line} here`)));
  await on(home, async (api) => {
    const { arrived } = await api.move({});
    expect(arrived).toHaveLength(1);
    const { notes } = await api.repair({ repair: { kind: 'set-up', projects: arrived } });
    expect(notes.join()).toMatch(/torn\.md was damaged.*100 lines longer than Claude loads/);
    expect((await api.move({})).arrived).toEqual([]);
    const [version] = await api.log({ path: path.join(here.memory, 'deploy.md') });
    expect(await api.blame({ file: version.fileId })).toMatchObject([{ author: { session: session.id } }]);
    expect(await api.learned({ since: 0 })).not.toContainEqual(expect.objectContaining({ line: 'Ship on Monday.' }));
  });
  expect(home.read(path.join(here.memory, 'torn.md'))).toBe(text('Whole.'));
  expect(await scan(home)).toEqual([]);
});

test('a line with forgotten text is not added beside the line that it stands for', async () => {
  const [old, home] = [newHome(), newHome()];
  const at = ({ claude }: Home): string => path.join(claude, 'CLAUDE.md');
  old.write(at(old), text('- the door code is swordfish', '- more'));
  await on(old, (api) => api.forgetText({ text: 'swordfish' }));
  home.write(at(home), text('- the door code is swordfish'));
  await setUp(home, old);
  expect(home.read(at(home))).toBe(text('- the door code is swordfish', '- more'));
});

test('what went with Claude’s whole folder comes back from the own backup, and what was deleted does not', async () => {
  const home = newHome();
  const shop = home.project('shop');
  const [rules, drive] = [path.join(home.claude, 'CLAUDE.md'), path.join(home.root, 'drive')];
  const skill = path.join(home.claude, 'skills', 'ship', 'SKILL.md');
  fill(home, shop, ['deploy', 'billing']);
  home.write(rules, text('- Be brief.', '- Ask first.'));
  home.write(skill, text('How to ship.'));
  await on(home, (api) => api.backUpTo({ folder: drive }));
  const restore = () =>
    on(home, async (api) => {
      await api.importHistory({ folder: drive });
      const code = (await api.move({})).code.flatMap(({ files }) => files);
      return api.repair({ repair: { kind: 'set-up', code } });
    });
  fs.rmSync(path.join(shop.memory, 'billing.md'));
  fill(home, shop, ['deploy']);
  expect((await restore()).operation).toBeNull();

  fs.rmSync(home.claude, { recursive: true });
  await scan(home);
  fill(home, home.project('shop'), ['today']);
  await restore();
  expect([home.read(rules), home.read(skill)]).toEqual([text('- Be brief.', '- Ask first.'), text('How to ship.')]);
  expect(home.read(shop.index)).toBe(text(['today', 'deploy'].map(entry)));
  expect(await on(home, (api) => api.incidents({}))).toEqual([]);
  fs.rmSync(rules);
  expect((await restore()).operation).toBeNull();
});

test.each(['before', 'after'])(
  'an export from before the first backup, imported %s it, is the same computer',
  async (when) => {
    const [old, home] = [newHome(), newHome()];
    const [there, here] = [old.project('shop'), home.project('shop')];
    const [exported, drive] = [path.join(old.root, 'export'), path.join(old.root, 'drive')];
    fill(old, there, ['deploy', 'billing']);
    await on(old, (api) => api.exportTo({ folder: exported }));
    fs.rmSync(path.join(there.memory, 'billing.md'));
    fill(old, there, ['deploy']);
    await on(old, (api) => api.backUpTo({ folder: drive }));
    await on(home, async (api) => {
      for (const folder of when === 'before' ? [exported, drive] : [drive, exported])
        await api.importHistory({ folder });
      await api.repair({ repair: { kind: 'set-up' } });
    });
    expect(fs.readdirSync(here.memory).toSorted()).toEqual(['MEMORY.md', 'deploy.md']);
  },
);

test('a lost Claude folder comes back although its alert is not yet raised', async () => {
  const home = newHome();
  const [rules, drive] = [path.join(home.claude, 'CLAUDE.md'), path.join(home.root, 'drive')];
  home.write(rules, text('- Be brief.'));
  const { api } = await Watching.start(home);
  await api.backUpTo({ folder: drive });
  fs.rmSync(home.claude, { recursive: true });
  await expect.poll(() => api.presentFiles({}), { timeout: 20_000 }).toEqual([]);
  await api.importHistory({ folder: drive });
  await api.repair({ repair: { kind: 'set-up' } });
  expect(home.read(rules)).toBe(text('- Be brief.'));
});
