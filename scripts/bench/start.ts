/** From the spawn to `ready`, when the history already holds every file. */
import type { Bench, Row } from './bench.ts';
import { median, ms, sample, times } from './figures.ts';
import { Program } from './program.ts';

const LAUNCHES = 3;

export async function readyMsOf(launch: () => Promise<Program>): Promise<number> {
  const once = async (): Promise<number> => {
    const program = await launch();
    await program.stop();
    return program.readyMs;
  };
  return median(await sample(LAUNCHES, once));
}

export async function start(bench: Bench): Promise<Row[]> {
  const home = await bench.heavyHome();
  const ours = await readyMsOf(() => Program.watch(bench.envOf(home)));
  const everything = await readyMsOf(() => Program.baseline('watch-everything.js', bench.envOf(home), home.path));
  return [
    {
      what: 'Start to ready, later launches',
      target: 'a quarter',
      figure: `${ms(ours)}, ${times(ours / everything)} (first launch ${ms(home.firstStartMs)})`,
      baseline: `chokidar watching everything: ${ms(everything)}`,
      met: 4 * ours <= everything,
    },
  ];
}
