/** What `stillkept backfill` costs beside reading the same bytes for a fixed string. `BENCH_GB` sets their amount. */
import path from 'node:path';
import type { Bench, Row } from './bench.ts';
import { BusyPast } from './busy-past.ts';
import { megabytes, ms, sample, times } from './figures.ts';
import { Program } from './program.ts';
import { peakMemoryOf } from './usage.ts';

const LOOK_EVERY_MS = 20;

interface Cost {
  readonly ms: number;
  readonly bytes: number;
}

/** From the start of the process to its end. */
async function costOf(program: Program): Promise<Cost> {
  const start = performance.now();
  let bytes = 0;
  const timer = setInterval(() => {
    bytes = Math.max(bytes, peakMemoryOf(program.pid));
  }, LOOK_EVERY_MS);
  await program.exited;
  clearInterval(timer);
  return { ms: performance.now() - start, bytes };
}

export async function backfill(bench: Bench): Promise<Row[]> {
  const gigabytes = Number(process.env.BENCH_GB ?? 1);
  if (!(gigabytes > 0)) throw new Error('BENCH_GB must be a number above 0.');
  const home = bench.emptyHome();
  const env = bench.envOf(home);
  const sessions = new BusyPast(home).write(gigabytes * 1e9);

  // The first scan is no part of the backfill.
  const scan = await costOf(Program.command(env, 'status'));
  const projects = path.join(home.claude, 'projects');
  // The quickest of three, since the first may wait for the disk, which the backfill after it would not.
  const reads = await sample(3, () => costOf(Program.script('baselines/fixed-string.js', env, projects, 'MEMORY.md')));
  const readMs = Math.min(...reads.map((read) => read.ms));
  const command = Program.command(env, 'backfill');
  const cost = await costOf(command);
  const versions = Number(command.said.at(-1)?.versions);
  if (!(versions >= sessions / 2)) throw new Error(`Only ${versions} versions came of ${sessions} sessions.`);
  return [
    {
      what: `Backfill of ${gigabytes} GB of transcripts, giving ${versions} versions`,
      target: 'at most 5 times a read for a fixed string',
      figure: `${ms(cost.ms)}, ${times(cost.ms / readMs)}`,
      baseline: ms(readMs),
      met: cost.ms <= 5 * readMs,
    },
    {
      what: 'Peak memory of that backfill',
      target: 'under 100 MB more than a scan',
      figure: `${megabytes(cost.bytes)}, ${megabytes(cost.bytes - scan.bytes)} more`,
      baseline: megabytes(scan.bytes),
      met: cost.bytes - scan.bytes < 100e6,
    },
  ];
}
