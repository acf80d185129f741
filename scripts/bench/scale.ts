/** How start-up and memory grow with the home. Both are of `stillkept watch`, so that Chromium does not hide the growth. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench, Row } from './bench.ts';
import { idleCpuOf, idleRow } from './cpu.ts';
import { megabytes, ms, times } from './figures.ts';
import type { HeavyHome } from './heavy-home.ts';
import { Program } from './program.ts';
import { readyMsOf } from './start.ts';
import { memoryOf } from './usage.ts';

const REST_MS = 12_000;

export async function scale(bench: Bench): Promise<Row[]> {
  const costOf = async (home: HeavyHome): Promise<{ readyMs: number; bytes: number }> => {
    const readyMs = await readyMsOf(() => Program.watch(bench.envOf(home)));
    const watch = await Program.watch(bench.envOf(home));
    await sleep(REST_MS);
    const bytes = memoryOf(watch.pid);
    await watch.stop();
    return { readyMs, bytes };
  };
  const heavy = await costOf(await bench.heavyHome());
  const tenfoldHome = await bench.scannedHome(10);
  const tenfold = await costOf(tenfoldHome);
  await bench.screen();
  return [
    idleRow('Ten times the home: CPU, idle', 0.5, await idleCpuOf(bench, tenfoldHome)),
    {
      what: 'Ten times the home: start-up',
      target: 'at most 10 times',
      figure: `${ms(tenfold.readyMs)}, ${times(tenfold.readyMs / heavy.readyMs)} (first launch ${ms(tenfoldHome.firstStartMs)})`,
      baseline: `heavy home: ${ms(heavy.readyMs)}`,
      met: tenfold.readyMs <= 10 * heavy.readyMs,
    },
    {
      what: 'Ten times the home: memory',
      target: 'at most 2.5 times',
      figure: `${megabytes(tenfold.bytes)}, ${times(tenfold.bytes / heavy.bytes)}`,
      baseline: `heavy home: ${megabytes(heavy.bytes)}`,
      met: tenfold.bytes <= 2.5 * heavy.bytes,
    },
  ];
}
