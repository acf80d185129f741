import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withEngine } from '../../engine/one-shot.ts';
import { text } from '../../testing/home.ts';
import { newHome } from '../../testing/watching.ts';

/** Shares a note of this text, in a project that holds these files. */
async function share(note, files = {}, lines?) {
  const home = newHome();
  const project = home.project('shop');
  const target = path.join(project.folder, 'CLAUDE.md');
  home.write(path.join(project.memory, 'note.md'), note);
  for (const [name, content] of Object.entries(files)) home.write(path.join(project.folder, name), content);
  return withEngine(home.machine(), async (_, { api }) => {
    const [[source], [folder]] = [await api.files({ filter: { store: 'auto-memory' } }), await api.workFolders({})];
    const repair = { kind: 'share', version: source.latest, folder: folder.key, lines };
    const { warnings, askFirst } = await api.preview({ repair });
    const outcome = await api.repair({ repair });
    const bytes = fs.existsSync(target) ? fs.readFileSync(target) : null;
    return { ...outcome, warnings, askFirst, bytes, text: bytes?.toString() };
  });
}

test('a missing CLAUDE.md is created from the note without its frontmatter', async () => {
  const result = await share(
    text('---', 'name: tax', 'type: project', '---', '', '# Tax', '', '- Prices include VAT.'),
  );
  expect(result).toMatchObject({ text: '# Tax\n\n- Prices include VAT.\n', notes: [], askFirst: false });
});

test('only the chosen lines are added', async () => {
  expect((await share(text('- One', '- Two', '- Three'), {}, [0, 2])).text).toBe('- One\n- Three\n');
});

test('no line is doubled, however it was typed', async () => {
  const result = await share(text('*  Use pnpm.', '- Test first.', '- Test first.'), { 'CLAUDE.md': '- Use pnpm.' });
  expect(result.text).toBe('- Use pnpm.\n\n- Test first.\n');
  expect(result.notes).toEqual(['Left out 2 lines: CLAUDE.md already says the same.']);
  expect((await share('- Use pnpm.', { 'CLAUDE.md': '- Use pnpm.' })).operation).toBeNull();
});

test('code blocks and tables stay whole, and an open fence is closed', async () => {
  const blocks = ['```sh', 'make', '', 'make', '```', '', '| a | b |', '| - | - |', '| 1 | 2 |', '', '~~~', 'make'];
  expect((await share(text(blocks), { 'CLAUDE.md': 'make\n' })).text).toBe(text('make', '', blocks, '~~~'));
});

test.each([
  ['utf8', '\uFEFF'],
  ['utf16le', '\uFEFF'],
  ['latin1', ''],
])('%s and CRLF are kept', async (encoding, bom) => {
  const { bytes } = await share('- Crème\n- Thé\n', { 'CLAUDE.md': Buffer.from(`${bom}- Café\r\n`, encoding) });
  expect(bytes).toEqual(Buffer.from(`${bom}- Café\r\n\r\n- Crème\r\n- Thé\r\n`, encoding));
});

test('a key is left out, with a note', async () => {
  const result = await share(text('- Deploy on Fridays.', `- Token: ghp_${'a1B2c3'.repeat(6)}`));
  expect(result).toMatchObject({ text: '- Deploy on Fridays.\n', notes: [expect.stringContaining('key or token')] });
});

test.each([
  [{ 'AGENTS.md': 'Rules' }, 1],
  [{ '../AGENTS.md': 'Rules', 'CLAUDE.md': '' }, 1],
  [{ 'AGENTS.md': 'Rules', '../../.claude/CLAUDE.md': 'Mine' }, 1],
  [{ 'AGENTS.md': 'Rules', 'CLAUDE.md': 'Ours' }, 0],
  [{ 'AGENTS.md': 'Rules', 'CLAUDE.local.md': 'Mine' }, 0],
])('with %j, it warns of %i AGENTS.md that would stop loading', async (files, warned) => {
  const { warnings, askFirst } = await share('- One', files);
  expect(warnings).toEqual(Array.from({ length: warned }, () => expect.stringContaining('AGENTS.md')));
  expect(askFirst).toBe(warned > 0);
});

test('a damaged CLAUDE.md is refused', async () => {
  await expect(share('- One', { 'CLAUDE.md': '- Half a line\0\0\0' })).rejects.toThrow('is damaged');
});
