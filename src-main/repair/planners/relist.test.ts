import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withEngine } from '../../engine/one-shot.ts';
import { text } from '../../testing/home.ts';
import { newHome } from '../../testing/watching.ts';
import { inspectTarget } from '../target.ts';
import { relistingWrites } from './relist.ts';

const entry = (name, hook = 'a hook') => `- [${name}](${name}.md) — ${hook}`;

/** The index has held each of `texts`. Gives its planned texts once `notes` are created and `planned` is written. */
async function relisted(texts, notes, { planned = '', arrange = (_index) => {} } = {}) {
  const home = newHome();
  const { index, memory } = home.project('shop');
  for (const each of texts) {
    home.write(index, each);
    await withEngine(home.machine(), () => {});
  }
  arrange(index);
  return withEngine(home.machine(), (engine) => {
    const write = (file, content) => ({ target: inspectTarget(engine, file), bytes: Buffer.from(content) });
    const writes = notes.map((name) => write(path.join(memory, `${name}.md`), 'A note\n'));
    const all = relistingWrites(engine, [...writes, ...(planned ? [write(index, planned)] : [])]);
    expect(all).toEqual(expect.arrayContaining(writes));
    return all.filter(({ target }) => target.path === index).map(({ bytes }) => Buffer.from(bytes!).toString());
  });
}

test('notes that went at different times get their last lines, at their old places', async () => {
  const [a, b, c, d] = [entry('a'), [entry('b', 'reworded'), '  and more'], entry('sub/c'), entry('d')];
  const texts = [text(a, entry('b'), c, d), text(a, b, c, d), text(a, c, d), text(a, d), text(a, d, entry('e'))];
  expect(await relisted(texts, ['b', 'sub/c'])).toEqual([text(a, b, c, d, entry('e'))]);
});

test('an index that is among the writes is built on', async () => {
  const texts = [text(entry('a'), entry('b')), text(entry('b'))];
  const planned = text(entry('b'), entry('z'));
  expect(await relisted(texts, ['a'], { planned })).toEqual([text(entry('a'), entry('b'), entry('z'))]);
});

test('a note that is listed or never was, and an index that is gone or read-only, get nothing', async () => {
  const texts = [text(entry('a'), entry('b')), text(entry('b', 'reworded'))];
  expect(await relisted(texts, ['b', 'never'])).toEqual([]);
  expect(await relisted(texts, ['a'], { arrange: (index) => fs.rmSync(index) })).toEqual([]);
  expect(await relisted(texts, ['a'], { arrange: (index) => fs.chmodSync(index, 0o444) })).toEqual([]);
});

test('an entry returns to its section, and a line with a key stays out', async () => {
  const [work, home] = [
    ['## Work', entry('a')],
    ['', '## Home', entry('c')],
  ];
  const texts = [text(work, entry('b'), `  token ghp_${'a1B2c3'.repeat(6)}`, home), text(work, home)];
  expect(await relisted(texts, ['b'])).toEqual([text(work, entry('b'), home)]);
});
