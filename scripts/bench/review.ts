/** How long Review waits for the engine when very many lessons are new. */
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench, Row } from './bench.ts';
import { withBuiltEngine } from './engine.ts';
import { median, ms, sample, timed } from './figures.ts';

const NOTES = 50;
const LINES_EACH = 100;
const TARGET_MS = 500;
const PATIENCE_MS = 60_000;

export function review(bench: Bench): Promise<Row[]> {
  const home = bench.emptyHome();
  const { memory } = home.project('shop');
  const notes = Array.from({ length: NOTES }, (_, i) => path.join(memory, `accounts-${i}.md`));
  for (const note of notes) home.write(note, '# Accounts\n');
  return withBuiltEngine(home, async ({ call }) => {
    for (const [i, note] of notes.entries()) {
      const lines = Array.from({ length: LINES_EACH }, (_, j) => `- Account ${i}-${j} is settled at month end.\n`);
      home.write(note, `# Accounts\n${lines.join('')}`);
    }
    const deadline = performance.now() + PATIENCE_MS;
    while ((await call('lessons', {})).length < NOTES * LINES_EACH) {
      if (performance.now() > deadline) throw new Error('Not every lesson arrived.');
      await sleep(500);
    }
    const ids = (await call('lessons', {})).map(({ id }) => id);
    const list = median(await sample(9, () => timed(() => call('lessons', {}))));
    const keep = median(await sample(9, (i) => timed(() => call('keepLessons', { lessons: ids.slice(i, i + 1) }))));
    const keepAll = await timed(() => call('keepLessons', { lessons: ids }));
    return [
      {
        what: 'Review with 5,000 new lines',
        target: ms(TARGET_MS),
        figure: `the list ${ms(list)}; keep ${ms(keep)}; keep all ${ms(keepAll)}`,
        met: Math.max(list, keep, keepAll) <= TARGET_MS,
      },
    ];
  });
}
