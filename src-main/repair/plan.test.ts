import path from 'node:path';
import { expect, test } from 'vitest';
import { withEngine } from '../engine/one-shot.ts';
import { text } from '../testing/home.ts';
import { newHome } from '../testing/watching.ts';
import { previewOf } from './plan.ts';
import { inspectTarget } from './target.ts';

function preview(contents, extras = {}) {
  const home = newHome();
  const { memory } = home.project('shop');
  return withEngine(home.machine(), (engine) => {
    const writes = contents.map((content, i) => ({
      target: inspectTarget(engine, path.join(memory, `${i}.md`)),
      bytes: Buffer.from(content),
    }));
    return previewOf({ kind: 'recover', writes, ...extras });
  });
}

test('hundreds of files share one preview’s room, and keep their true counts', async () => {
  const long = text(Array.from({ length: 200 }, (_, i) => `- Lesson ${i}, in so many words.`));
  const { files } = await preview(Array.from({ length: 250 }, () => long));
  expect(files[0].text).toBe(`${long.slice(0, 4000)}…`);
  expect(files[0].diff).toMatchObject({ added: 200, truncated: true, rows: { length: 40 } });
});

test('the merged text and its diff hold no key', async () => {
  const key = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
  const [file] = (await preview([text(`- Deploy with ${key}`)])).files;
  expect(file.text).toContain('Deploy with');
  expect(JSON.stringify([file.text, file.diff])).not.toContain(key);
});

test('a doubt is shown before anything is written', async () => {
  const doubts = ['Both sides wrote under one heading.'];
  expect(await preview([text('- a')], { doubts })).toMatchObject({ warnings: doubts, askFirst: true });
});
