/** The whole app's share of a core, at rest and while transcripts grow. */
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench, Row } from './bench.ts';
import { times } from './figures.ts';
import type { HeavyHome } from './heavy-home.ts';
import { Program } from './program.ts';
import { cpuMsOf, watchedInodesOf } from './usage.ts';

const SETTLE_MS = 10_000;
/** Two periods of the backing check. The first span after a start still holds V8's collections of what the start left. */
const SPAN_MS = 50_000;

function foldersWatchedBy(app: Program, home: HeavyHome): string[] {
  const inodes = watchedInodesOf(app.pid);
  return fs
    .readdirSync(home.root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => path.join(entry.parentPath, entry.name))
    .filter((folder) => inodes.has(fs.statSync(folder).ino));
}

async function sharesOf(programs: readonly Program[]): Promise<number[]> {
  const before = programs.map(({ pid }) => cpuMsOf(pid));
  await sleep(SPAN_MS);
  return programs.map(({ pid }, i) => (100 * (cpuMsOf(pid) - before[i])) / SPAN_MS);
}

export async function cpu(bench: Bench): Promise<Row[]> {
  const home = await bench.heavyHome();
  await bench.screen();
  return bench.withClaudeOpen(home, async () => {
    const app = await Program.app('stillkept', bench.envOf(home));
    await sleep(SETTLE_MS);
    const [folders, list] = [foldersWatchedBy(app, home), path.join(home.root, 'folders.json')];
    home.write(list, JSON.stringify(folders));
    const bare = await Program.baseline('bare-watch.js', bench.envOf(home), list);
    const baselineOf = (share: number): string =>
      `\`fs.watch\` on the same ${folders.length.toLocaleString('en')} folders: ${percent(share)}`;
    const [justStarted] = await sharesOf([app]);
    const [idle, bareIdle] = await sharesOf([app, bare]);
    const [noisy, bareNoisy] = await sharesOf([app, bare]).finally(home.startNoise());
    return [
      idleRow('CPU, idle, in the first minute', 0.2, justStarted),
      { ...idleRow('CPU, idle', 0.2, idle), baseline: baselineOf(bareIdle) },
      {
        what: 'CPU, with the transcript noise',
        target: 'at most 2 times',
        figure: `${percent(noisy)}, ${times(noisy / bareNoisy)}`,
        baseline: baselineOf(bareNoisy),
        met: noisy <= 2 * bareNoisy,
      },
    ];
  });
}

export function idleCpuOf(bench: Bench, home: HeavyHome): Promise<number> {
  return bench.withClaudeOpen(home, async () => {
    const app = await Program.app('stillkept', bench.envOf(home));
    await sleep(SETTLE_MS + SPAN_MS);
    const [share] = await sharesOf([app]);
    await app.stop();
    return share;
  });
}

export function idleRow(what: string, target: number, share: number): Row {
  return { what, target: `${target}% of a core`, figure: percent(share), met: share <= target };
}

function percent(share: number): string {
  return `${share.toFixed(2)}%`;
}
