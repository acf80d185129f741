import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decode } from '../../../src-shared/text/encoding.ts';
import { cutIndex } from '../../claude/loading/index-cut.ts';
import { withEngine } from '../../engine/one-shot.ts';
import { text } from '../../testing/home.ts';
import { newHome } from '../../testing/watching.ts';
import { previewOf } from '../plan.ts';
import { planShrinkIndex } from './shrink-index.ts';

const times = (length, make) => Array.from({ length }, (_, i) => make(i)).flat();
const entry = (name, i) => `- [${name} ${i}](${name}_${i}.md) — what was learnt about ${name}`;
const entries = (name, length) => times(length, (i) => entry(name, i));
const shrink = (home, index) =>
  withEngine(home.machine(), (engine, session) => session.operate(() => planShrinkIndex(engine, index)));

/** Shrinks an index that has held each of `texts`, and checks what must always hold. */
async function shrunk(texts, arrange = (_home, _memory) => {}) {
  const home = newHome();
  const { index, memory } = home.project('shop');
  arrange(home, memory);
  for (const each of texts) {
    home.write(index, each);
    await withEngine(home.machine(), () => {});
  }
  const preview = await withEngine(home.machine(), (engine) => previewOf(planShrinkIndex(engine, index)));
  const { operation } = await shrink(home, index);
  const read = (file) => decode(fs.readFileSync(file)).text.split(/\r?\n/);
  const [kept, moved] = [read(index), read(path.join(memory, 'older-entries.md'))];
  expect(cutIndex(fs.readFileSync(index), 'auto').limit).toBeNull();
  expect((await shrink(home, index)).operation).toBeNull();

  await withEngine(home.machine(), (_, { api }) => api.undo({ operation }));
  expect(fs.readFileSync(index)).toEqual(Buffer.from(texts.at(-1)));
  const gone = read(index).filter((line) => !kept.includes(line));
  expect(moved).toEqual(expect.arrayContaining(gone));
  expect(preview.askFirst).toBe(true);
  expect(gone).toEqual(expect.arrayContaining([...preview.files[1]!.removes]));
  expect(preview.files[1]!.removes.length).toBeGreaterThan(0);
  return { kept, moved, gone };
}

const oldestFirst: string[] = entries('note', 210);
const newestFirst = oldestFirst.toReversed();

test.each([
  ['oldest first, with nothing to tell', [text(oldestFirst)]],
  ['newest first, by how it grew', [text(newestFirst.slice(1)), text(newestFirst)]],
  ['newest first, by its own word', [text('# Memory', 'Newest entries first.', '', newestFirst)]],
  ['newest first, in CRLF', [newestFirst.slice(3), newestFirst].map((each) => text(each).replaceAll('\n', '\r\n'))],
  [
    'newest first, in UTF-16',
    [newestFirst.slice(3), newestFirst].map((each) =>
      Buffer.from(`\uFEFF${text(each)}`.replaceAll('\n', '\r\n'), 'utf16le'),
    ),
  ],
  ['sorted by name', [text(oldestFirst.slice(0, 150).toSorted()), text(oldestFirst.toSorted())]],
  ['lost and put back', [text(oldestFirst), text(oldestFirst.slice(100)), text(oldestFirst)]],
])('the newest entries stay: %s', async (_name, texts) => {
  const { gone } = await shrunk(texts);
  expect(gone).toContain(oldestFirst[0]);
  expect(oldestFirst.slice(150).filter((line) => gone.includes(line))).toEqual([]);
});

test.each([
  (i) => `## 2026-03-${String(i + 1).padStart(2, '0')}`,
  (i) => `## March ${i + 1}, 2026`,
  (i) => `### ${i + 1}.3.2026`,
  (i) => `## Session ${i + 1}`,
])('a log that was newest first when first seen is known by its headings (%#)', async (heading) => {
  const { gone, moved } = await shrunk([
    text(
      '# Log',
      times(21, (i) => [heading(20 - i), ...entries(`day${20 - i}`, 9)]),
    ),
  ]);
  expect(gone.filter((line) => !/day[0-9]_/.test(line))).toEqual([]);
  expect(moved.join('\n')).toContain(text(heading(0), entries('day0', 9)));
});

test('without dates, the times of the notes tell', async () => {
  const { gone } = await shrunk([text(newestFirst)], (home, memory) => {
    for (let i = 0; i < 210; i += 10) {
      const note = path.join(memory, `note_${i}.md`);
      home.write(note, `Note ${i}\n`);
      fs.utimesSync(note, new Date(2025, 0, i), new Date(2025, 0, i));
    }
  });
  expect(gone).toEqual(newestFirst.slice(-gone.length));
});

test('by topic, every heading and standing rule stays, and each topic keeps its newest', async () => {
  const opening = ['---', 'owner: team', '---', '# Memory', '', 'Read this first.', '', '- Answer in German.', ''];
  const rules = ['## Rules', entry('rule', 0), '', '```sh', '# not a heading', '- not an entry', '```', ''];
  const topic = (name) => [`## ${name}`, `All about ${name}.`, '', '- Ask before deleting.', ...entries(name, 70), ''];
  const long = ['- [Long](long.md) — first line', '  second line', '', '  ```', '  code', '  ```'];
  const { kept, moved, gone } = await shrunk([
    text(opening, '## Odd', long, entries('odd', 9), '', topic('build'), rules, topic('people'), topic('tax')),
  ]);
  expect(kept.slice(0, opening.length + 1)).toEqual([...opening, expect.stringContaining('](older-entries.md)')]);
  expect(
    gone.filter((line) => !/\]\((?:odd|build|people|tax)_[0-3]?\d\.md/.test(line) && !long.includes(line)),
  ).toEqual([]);
  expect(kept).toContain(entry('odd', 8));
  expect(moved.join('\n')).toContain(text('## Odd', long));
  expect(moved.join('\n')).toContain(text('## people', '', entry('people', 0)));
});

test('all that the latest write added stays, though headings take much of the room', async () => {
  const old = times(18, (i) => [`## Topic ${String.fromCharCode(65 + i)}`, '', ...entries(`topic${i}`, 7), '']);
  const { kept } = await shrunk([text(old), text('## New', entries('new', 110), '', old)]);
  expect(kept).toEqual(expect.arrayContaining(entries('new', 110)));
});

test('a long table gives up rows, under its header', async () => {
  const header = ['| Note | Hook |', '| - | - |'];
  const rows = times(210, (i) => `| [n${i}](n${i}.md) | hook |`);
  const { kept, moved } = await shrunk([text(header, rows)]);
  expect(moved.join('\n')).toContain(text(header, rows[0]));
  expect(kept.slice(1, 4)).toEqual(['', ...header]);
});

test('a second move joins the first, and a note of the same name is left alone', async () => {
  const home = newHome();
  const { index, memory } = home.project('shop');
  const [theirs, topic] = [path.join(memory, 'older-entries.md'), path.join(memory, 'older-entries-2.md')];
  home.write(theirs, 'A note of the same name\n');
  home.write(index, text(oldestFirst));
  await shrink(home, index);
  home.write(index, home.read(index) + text(entries('later', 80)));
  await shrink(home, index);
  expect(home.read(index).match(/older-entries/g)).toHaveLength(1);
  expect(home.read(index)).toContain(text(entries('later', 80)));
  expect(home.read(topic)).toMatch(/note_0\.md[^]*note_100\.md/);
  expect(home.read(theirs)).toBe('A note of the same name\n');
});

test('any index ends up loaded whole, in its own encoding, and no line is lost', async () => {
  const home = newHome();
  const { index } = home.project('shop');
  const shapes = ['- entry @', '- é @', '## Part @', '# Top @', '', '  more @', 'prose @', '```\ncode @\n```'];
  const lines = fc.array(fc.constantFrom(...shapes, `- @ ${'x'.repeat(900)}`), { minLength: 210, maxLength: 300 });
  const [ends, encodings] = [fc.constantFrom('\n', '\r\n'), fc.constantFrom('utf8', 'utf16le', 'latin1')];
  await withEngine(home.machine(), (engine) => {
    const property = fc.property(lines, ends, encodings, (picked, end, encoding) => {
      const before = text('- first é', ...picked.map((line, i) => line.replace('@', `${i}`))).replaceAll('\n', end);
      home.write(index, Buffer.from(before, encoding));
      const { writes } = planShrinkIndex(engine, index);
      const [topic, after] = writes.map(({ bytes }) => decode(bytes!).text);
      expect(cutIndex(writes[1]!.bytes!, 'auto').limit).toBeNull();
      expect(after!.replaceAll(end, '')).not.toContain('\n');
      expect(after!.split('```').length % 2).toBe(1);
      const kept = new Set(`${topic}${after}`.split(end));
      expect(before.split(end).filter((line) => !kept.has(line))).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

test('an index of over 10,000 lines is refused, and stays as it is', async () => {
  const home = newHome();
  const { index } = home.project('shop');
  const long = text(times(10_001, (i) => `- ${i}`));
  home.write(index, long);
  await expect(shrink(home, index)).rejects.toThrow('more than 10,000 lines');
  expect(fs.readFileSync(index, 'utf8')).toBe(long);
});
