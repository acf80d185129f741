import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { apiOf } from '../../engine/api.ts';
import { withEngine } from '../../engine/one-shot.ts';
import { text } from '../../testing/home.ts';
import { facts, madeUpToken } from '../../testing/prose.ts';
import { newHome } from '../../testing/watching.ts';
import { editableText, withEditedText } from '../formats/edited-text.ts';

/** A memory folder of these files. Each `ask` starts an engine of its own, with the window's masked API. */
async function memoryOf(files) {
  const home = newHome();
  const { memory } = home.project('shop');
  const at = (name) => path.resolve(memory, name.replace('~', home.claude));
  for (const [name, content] of Object.entries(files)) home.write(at(name), content);
  const ask = (name, input = {}) => withEngine(home.machine(), (_, { api }) => apiOf(api)[name](input));
  const all = await ask('files', { filter: {} });
  const id = (name) => all.find((file) => file.path === at(name)).id;
  const read = (name) => fs.readFileSync(at(name), 'utf8');
  async function draftOf(name, from, to) {
    const draft = await ask('openDraft', { file: id(name) });
    return { ...draft, text: draft.text.replace(from, to) };
  }
  const save = (draft) => ask('repair', { repair: { kind: 'edit', ...draft } });
  return { home, at, ask, id, read, draftOf, save, names: () => fs.readdirSync(memory).toSorted() };
}

test.each([
  ['mixed line ends', (word) => Buffer.from(`a\r\n${word}\r\nc\nd\re\r\n`)],
  ['a BOM and no final newline', (word) => Buffer.from(`\uFEFF---\nname:   x \n---\n${word}`)],
  ['UTF-16', (word) => Buffer.from(`\uFEFF日本\r\n${word}\r\n`, 'utf16le')],
  ['a code page', (word) => Buffer.from(`caf\xE9\n\x80 5 \x93${word}\x94\n`, 'latin1')],
])('a file with %s changes only where it was edited', (_, bytesWith) => {
  const edited = editableText(bytesWith('old')).replace('old', 'new');
  expect(Buffer.from(withEditedText(bytesWith('old'), edited))).toEqual(bytesWith('new'));
});

test('a character that the code page lacks is saved with a warning', async () => {
  const { draftOf, save, at } = await memoryOf({ 'a.md': Buffer.from('caf\xE9 noir\nold\n', 'latin1') });
  expect((await save(await draftOf('a.md', 'old', '日本'))).notes.join()).toContain('saved as UTF-8');
  expect(fs.readFileSync(at('a.md'))).toEqual(
    Buffer.concat([Buffer.from('caf\xE9 noir\n', 'latin1'), Buffer.from('日本\n')]),
  );
});

test('a save keeps real keys and what was written meanwhile, raises no alert, and can be undone', async () => {
  const key = `- Deploy with ${madeUpToken()}`;
  const { home, at, ask, read, draftOf, save } = await memoryOf({ 'a.md': text(facts('old', 12), key) });
  const draft = await draftOf('a.md', /^[^]*(?=- Deploy)/, '');
  const meanwhile = text(facts('old', 12), key, '- Learned meanwhile.');
  home.write(at('a.md'), meanwhile);
  expect(JSON.stringify(await ask('preview', { repair: { kind: 'edit', ...draft } }))).not.toContain(key);
  const { operation } = await save(draft);
  expect(read('a.md')).toBe(text(key, '- Learned meanwhile.'));
  expect((await ask('incidents')).filter(({ level }) => level === 'alert')).toEqual([]);
  await ask('undo', { operation });
  expect(read('a.md')).toBe(meanwhile);
});

test('changes that cannot be joined are both shown, and a deleted file comes back', async () => {
  const note = (description) => `---\r\ndescription: ${description}\r\n---\r\nBody\r\n`;
  const { home, at, ask, read, draftOf, save } = await memoryOf({ 'a.md': note('first') });
  const draft = await draftOf('a.md', 'first', 'mine');
  home.write(at('a.md'), note('theirs'));
  await expect(save(draft)).rejects.toThrow('cannot be joined');
  expect((await ask('checkDraft', draft)).meanwhile).toMatchObject({
    outcome: 'clashes',
    added: ['description: theirs'],
  });
  const preview = await ask('preview', { repair: { kind: 'edit', ...draft, replace: true } });
  expect(preview.files[0].discards).toEqual(['description: theirs']);
  fs.rmSync(at('a.md'));
  await save(draft);
  expect(read('a.md')).toBe(note('mine'));
});

test('JSON stays valid', async () => {
  const name = '~/skills/tax/rates.json';
  const { read, draftOf, save } = await memoryOf({ '~/skills/tax/SKILL.md': 'Tax\n', [name]: '{ "vat": 19 }\n' });
  await expect(save(await draftOf(name, '19', '19,,'))).rejects.toThrow('not valid JSON');
  await expect(save(await draftOf(name, /.*/s, ''))).rejects.toThrow('not valid JSON');
  await save(await draftOf(name, '19', '20'));
  expect(read(name)).toBe('{ "vat": 20 }\n');
});

test('forgetting reaches a draft, and its marker is never saved', async () => {
  const { home, ask, id, draftOf, save } = await memoryOf({ 'a.md': '/deploy on Fridays\n' });
  await ask('keepDraft', await draftOf('a.md', 'Fridays', 'Fridays with hunter2hunter2'));
  await ask('forgetText', { text: 'hunter2hunter2' });
  expect(
    fs.readdirSync(home.data).filter((name) => fs.readFileSync(path.join(home.data, name)).includes('hunter2')),
  ).toEqual([]);
  await expect(save(await ask('openDraft', { file: id('a.md') }))).rejects.toThrow('was forgotten');
  await ask('forgetFile', { file: id('a.md') });
  expect(await ask('filesWithDrafts')).toEqual([]);
});

test('an editor that was open while text was forgotten cannot store it again', async () => {
  const { ask, id, draftOf } = await memoryOf({ 'a.md': 'Deploy on Fridays\n' });
  const held = await draftOf('a.md', 'Fridays', 'Fridays with hunter2hunter2');
  const keptAfter = async (typed) => {
    await ask('keepDraft', { ...held, text: held.text + typed });
    return (await ask('openDraft', { file: id('a.md') })).text;
  };
  await ask('forgetText', { text: 'something else' });
  expect(await keptAfter('one')).toContain('one');
  await ask('forgetText', { text: 'hunter2hunter2' });
  expect(await keptAfter('two')).not.toContain('hunter2');
});

const CODE = ['`[[tax]]` and `tax.md`', '', '```', '[Tax](tax.md)', '```', '', '    [[tax]]'];
const LINKED = {
  'MEMORY.md': '- [Tax](tax.md) — rates\r\n  and dates\r\n- [Other](other.md) — see [tax](./tax.md#vat)\n',
  'other.md': text('See [[Tax|the rules]], [[tax]] and tax.md, not syntax.md.', CODE),
  'tax.md': text('Prices include VAT.'),
};

test('a note is renamed with its links, but not in code', async () => {
  const { ask, id, read, names } = await memoryOf(LINKED);
  const { operation } = await ask('repair', { repair: { kind: 'rename-note', file: id('tax.md'), name: 'VAT rules' } });
  expect(names()).toEqual(['MEMORY.md', 'VAT rules.md', 'other.md']);
  expect(read('MEMORY.md')).toBe(LINKED['MEMORY.md'].replace(/(\.\/)?tax\.md/g, 'VAT%20rules.md'));
  expect(read('other.md')).toBe(
    text('See [[VAT rules|the rules]], [[VAT rules]] and VAT rules.md, not syntax.md.', CODE),
  );
  expect(await ask('incidents')).toEqual([]);
  await ask('undo', { operation });
  expect(Object.fromEntries(names().map((name) => [name, read(name)]))).toEqual(LINKED);
});

test('an index that names a note in backticks still lists it after a rename', async () => {
  const { ask, id, read } = await memoryOf({ ...LINKED, 'MEMORY.md': '- `tax.md` — see `cat tax.md`\n' });
  await ask('repair', { repair: { kind: 'rename-note', file: id('tax.md'), name: 'vat' } });
  expect(read('MEMORY.md')).toBe('- `vat.md` — see `cat tax.md`\n');
});

test('undoing a rename says where the lines are that were written since', async () => {
  const { ask, id, at, read } = await memoryOf(LINKED);
  const { operation } = await ask('repair', { repair: { kind: 'rename-note', file: id('tax.md'), name: 'vat' } });
  fs.appendFileSync(at('vat.md'), 'Learned since.\n');
  expect((await ask('undo', { operation })).notes.join()).toContain('vat.md stays');
  expect(read('vat.md')).toContain('Learned since.');
});

test('a damaged file that links to a renamed note keeps its bytes', async () => {
  const cut = Buffer.from('Größe: see [[tax]]\n日').subarray(0, -1);
  const { ask, id, at } = await memoryOf({ ...LINKED, 'other.md': cut });
  const { notes } = await ask('repair', { repair: { kind: 'rename-note', file: id('tax.md'), name: 'vat' } });
  expect(fs.readFileSync(at('other.md'))).toEqual(cut);
  expect(notes.join()).toContain('other.md is damaged');
});

test('a name that would do harm is refused, and a change of case never loses the note', async () => {
  const { home, id, at, names } = await memoryOf(LINKED);
  const isCaseBlind = fs.existsSync(at('TAX.md'));
  await withEngine(home.machine(), async (_, { api }) => {
    const rename = async (name) => api.repair({ repair: { kind: 'rename-note', file: id('tax.md'), name } });
    for (const name of [
      '',
      'OTHER',
      'memory.md',
      '../out',
      '..\\out',
      '..',
      'a:b',
      'nul',
      'COM1.x',
      'a.',
      'é'.repeat(200),
    ])
      await expect(rename(name), name).rejects.toThrow(/name/);
    expect(
      await rename('Tax').then(
        () => 'renamed',
        () => 'refused',
      ),
    ).toBe(isCaseBlind ? 'refused' : 'renamed');
  });
  expect(names()).toContain(isCaseBlind ? 'tax.md' : 'Tax.md');
  expect(names()).toHaveLength(3);
});

test('a note is deleted with its index line, and links to it become words', async () => {
  const { ask, id, read, names } = await memoryOf(LINKED);
  const { operation } = await ask('repair', { repair: { kind: 'delete-note', file: id('tax.md') } });
  expect(names()).toEqual(['MEMORY.md', 'other.md']);
  expect(read('MEMORY.md').trimEnd()).toBe('- [Other](other.md) — see tax');
  expect(read('other.md')).toBe(text('See the rules, tax and tax.md, not syntax.md.', CODE));
  expect(await ask('incidents')).toEqual([]);
  await ask('undo', { operation });
  expect(Object.fromEntries(names().map((name) => [name, read(name)]))).toEqual(LINKED);
});
