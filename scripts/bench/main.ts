/** `npm run bench [name…]`: measures the built product beside its baselines, and prints a Markdown table. */
import os from 'node:os';
import { messageOf } from '../../src-shared/wording/phrases.ts';
import { alert } from './alert.ts';
import { backfill } from './backfill.ts';
import { backup } from './backup.ts';
import { Bench } from './bench.ts';
import type { Row } from './bench.ts';
import { capture } from './capture.ts';
import { click } from './click.ts';
import { cpu } from './cpu.ts';
import { memory } from './memory.ts';
import { million } from './million.ts';
import { oddFiles } from './odd-files.ts';
import { plugin } from './plugin.ts';
import { Program } from './program.ts';
import { review } from './review.ts';
import { scale } from './scale.ts';
import { start } from './start.ts';
import { storage } from './storage.ts';

const MEASUREMENTS = new Map(
  Object.entries({
    capture,
    alert,
    memory,
    cpu,
    start,
    scale,
    million,
    review,
    click,
    storage,
    backfill,
    backup,
    plugin,
    odd: oddFiles,
  }),
);

function machine(): string {
  const cores = os.cpus();
  const { electron } = process.versions;
  const hardware = `${cores.length} cores of ${cores[0]?.model}, ${Math.round(os.totalmem() / 2 ** 30)} GiB`;
  return `${hardware}, Linux ${os.release()}, Electron ${electron}.`;
}

function lineOf({ what, target, figure, baseline = '', met }: Row): string {
  return `| ${[what, target, figure, baseline, met ? 'met' : '**missed**'].join(' | ')} |`;
}

async function run(names: readonly string[]): Promise<void> {
  if (process.platform !== 'linux') throw new Error('The benchmark reads /proc, so it runs only on Linux.');
  const unknown = names.find((name) => !MEASUREMENTS.has(name));
  if (unknown)
    throw new Error(`There is no measurement “${unknown}”. Choose from: ${[...MEASUREMENTS.keys()].join(', ')}.`);
  const bench = new Bench();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void bench.tidy().then(() => process.exit(1)));
  console.log(`${machine()}\n\n| | Target | Stillkept | Baseline | |\n| --- | --- | --- | --- | --- |`);
  for (const [name, measure] of MEASUREMENTS) {
    if (names.length > 0 && !names.includes(name)) continue;
    try {
      for (const row of await measure(bench)) console.log(lineOf(row));
    } catch (error) {
      console.error(`“${name}” could not be measured: ${messageOf(error)}`);
      process.exitCode = 1;
    }
    await Program.stopAll();
  }
  await bench.tidy();
  console.log(`\nThe run took ${Math.round(process.uptime())} s.`);
}

await run(process.argv.slice(2)).catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 2;
});
