/** What one odd file costs `stillkept watch`: a version of it is stored, and its loss is judged. */
import path from 'node:path';
import type { Bench, Row } from './bench.ts';
import { megabytes, ms, times } from './figures.ts';
import { Program } from './program.ts';
import { cpuMsOf, memoryOf } from './usage.ts';

/** Each makes a text of so many items, and is measured at 100,000 and at a million. */
const ODD_TEXTS: Readonly<Record<string, (amount: number) => string>> = {
  lines: (amount) => Array.from({ length: amount }, (_, i) => `- fact ${i}\n`).join(''),
  'combining marks': (amount) => `a${'\u0301\u0316'.repeat(amount / 2)}\n`,
};
const LESSON = '- Staging needs the VPN before any deploy.\n';

export async function oddFiles(bench: Bench): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, textOf] of Object.entries(ODD_TEXTS)) {
    const tenth = await costOfLoss(bench, textOf(100_000));
    const whole = await costOfLoss(bench, textOf(1_000_000));
    rows.push({
      what: `A line added to, and lost from, a file of a million ${name}`,
      target: 'at most 10 times the CPU of a tenth',
      figure: `${ms(whole.cpuMs)}, ${times(whole.cpuMs / tenth.cpuMs)}; ${megabytes(whole.bytes)}`,
      baseline: `a tenth: ${ms(tenth.cpuMs)}; ${megabytes(tenth.bytes)}`,
      met: whole.cpuMs <= 10 * tenth.cpuMs,
    });
  }
  return rows;
}

async function costOfLoss(bench: Bench, text: string): Promise<{ cpuMs: number; bytes: number }> {
  const home = bench.emptyHome();
  const note = path.join(home.project('shop').memory, 'odd.md');
  home.write(note, text);
  const watch = await Program.watch(bench.envOf(home));
  const cpuMsAtStart = cpuMsOf(watch.pid);
  home.write(note, text + LESSON);
  await watch.next('version', { path: note });
  home.write(note, text);
  await watch.next('incident', { state: 'open' });
  const cost = { cpuMs: cpuMsOf(watch.pid) - cpuMsAtStart, bytes: memoryOf(watch.pid) };
  await watch.stop();
  return cost;
}
