/** The whole app at rest, after its window has been opened and closed. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench, Row } from './bench.ts';
import { megabytes, times } from './figures.ts';
import { Program } from './program.ts';
import { memoryOf } from './usage.ts';

/** Long enough to include a backing scan. */
const REST_MS = 28_000;

export async function memory(bench: Bench): Promise<Row[]> {
  const home = await bench.heavyHome();
  await bench.screen();
  // The first GTK app on a screen also loads the graphics driver, some 35 MB, which neither side should be charged.
  await (await Program.app('bare', bench.envOf(home))).stop();
  // Not side by side: they would share Electron's pages, and each be charged half.
  const atRest = async (which: 'stillkept' | 'bare'): Promise<number> => {
    const app = await Program.app(which, bench.envOf(home));
    await sleep(REST_MS);
    const bytes = memoryOf(app.pid);
    await app.stop();
    return bytes;
  };
  const [ours, bare] = [await bench.withClaudeOpen(home, () => atRest('stillkept')), await atRest('bare')];
  return [
    {
      what: 'Whole app idle, summed PSS',
      target: 'at most 1.3 times',
      figure: `${megabytes(ours)}, ${times(ours / bare)}`,
      baseline: `bare tray app: ${megabytes(bare)}`,
      met: ours <= 1.3 * bare,
    },
  ];
}
