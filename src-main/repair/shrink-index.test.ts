import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decode } from '../../src-shared/encoding.ts';
import { withEngine } from '../engine/one-shot.ts';
import { text } from '../testing/home.ts';
import { newHome } from '../testing/watching.ts';
import { planShrinkIndex } from './shrink-index.ts';

const entries = (name, length) => Array.from({ length }, (_, i) => `- ${name} number ${i}`);
const shrink = (home, index) =>
  withEngine(home.machine(), (engine, session) => session.operate(() => planShrinkIndex(engine, index)));

test('the oldest entries move under their headings, and a second move joins the first', async () => {
  const home = newHome();
  const { index, memory } = home.project('shop');
  const [theirs, topic] = [path.join(memory, 'older-entries.md'), path.join(memory, 'older-entries-2.md')];
  home.write(theirs, 'A note of the same name\n');
  const top = ['---', 'owner: team', '---', '# Memory', ''];
  home.write(index, text(top, '## Build', entries('build', 30), '', '## People', entries('person', 180)));

  await shrink(home, index);
  const pointer = expect.stringContaining('](older-entries-2.md)');
  expect(home.read(index).split('\n').slice(0, 8)).toEqual([...top, pointer, '', '## People']);
  expect(home.read(topic)).toContain(text('## Build', entries('build', 30), '', '## People', entries('person', 3)));
  expect((await shrink(home, index)).operation).toBeNull();

  home.write(index, home.read(index) + text(entries('later', 80)));
  await shrink(home, index);
  expect(home.read(index).match(/older-entries/g)).toHaveLength(1);
  expect(home.read(topic)).toMatch(/build number 0\n[^]*person number 100\n/);
  expect(home.read(theirs)).toBe('A note of the same name\n');
});

test('any index ends up with room, in its own encoding, and no line is lost', async () => {
  const home = newHome();
  const { index } = home.project('shop');
  const shapes = ['- entry @', '- é @', '## Part @', '# Top @', '', '  more @', 'prose @', '```\ncode @\n```'];
  const lines = fc.array(fc.constantFrom(...shapes, `- @ ${'x'.repeat(900)}`), { minLength: 150, maxLength: 300 });
  const [ends, encodings] = [fc.constantFrom('\n', '\r\n'), fc.constantFrom('utf8', 'utf16le', 'latin1')];
  await withEngine(home.machine(), (engine) => {
    const property = fc.property(lines, ends, encodings, (picked, end, encoding) => {
      const before = text('- first é', ...picked.map((line, i) => line.replace('@', `${i}`))).replaceAll('\n', end);
      home.write(index, Buffer.from(before, encoding));
      const [topic, after] = planShrinkIndex(engine, index).writes.map(({ bytes }) => decode(bytes!).text);
      expect(after!.split(end).length).toBeLessThanOrEqual(141);
      expect(after!.length).toBeLessThanOrEqual(17_002);
      expect(after!.replaceAll(end, '')).not.toContain('\n');
      const kept = new Set(`${topic}${after}`.split(end));
      expect(before.split(end).filter((line) => !kept.has(line))).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
