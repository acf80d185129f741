/** The share of short-lived versions that are kept, while the engine is at rest and while it is busy. */
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { comesTrue } from '../harness/processes.ts';
import type { Bench, Row } from './bench.ts';
import { withBuiltEngine } from './engine.ts';
import type { BuiltEngine } from './engine.ts';
import type { HeavyHome } from './heavy-home.ts';
import { Program } from './program.ts';

const VERSIONS = 200;
const HUGE_LINES = 50_000;

type Load = () => Promise<unknown>;

/** The writer is a process of its own, so that nothing here lengthens a version's life. */
async function write(bench: Bench, home: HeavyHome, file: string, lifeMs: number, load?: Load): Promise<string[]> {
  const writer = Program.script('writer.js', bench.envOf(home), file, String(VERSIONS), String(lifeMs));
  const written = writer.next('written');
  if (load) while (writer.said.length === 0) await load();
  return (await written).hashes as string[];
}

async function loadsOf(home: HeavyHome, { call, scan }: BuiltEngine): Promise<Record<string, Load>> {
  const huge = path.join(home.projects[1].memory, 'huge.md');
  const latest = async (): Promise<number | undefined> =>
    (await call('files', { filter: {} })).find((file) => file.path === huge)?.latest;
  const lines = home.prose.lines(HUGE_LINES);
  home.write(huge, lines);
  await comesTrue(async () => (await latest()) !== undefined);
  const first = await latest();
  home.write(
    huge,
    lines.replace(/(.*\n.*\n.*\n.*\n).*\n/g, (_all, kept) => kept + home.prose.lines(1)),
  );
  await comesTrue(async () => (await latest()) !== first);
  const to = (await latest()) ?? NaN;
  fs.rmSync(huge);
  return {
    ', during searches': () => call('search', { text: home.prose.word(), limit: 100 }),
    ', during scans': () => (scan(), sleep(50)),
    ', during huge diffs': () => call('compare', { to }),
  };
}

export async function capture(bench: Bench): Promise<Row[]> {
  const home = await bench.scannedHome(1);
  const file = path.join(home.projects[0].memory, 'note-0.md');
  const git = await Program.baseline('debounced-git.js', bench.envOf(home), file, path.join(home.root, 'git'));
  return withBuiltEngine(home, async (engine) => {
    const id = (await engine.call('files', { filter: {} })).find((each) => each.path === file)?.id ?? NaN;
    const measure = async (lifeMs: number, share: number, during = '', load?: Load): Promise<Row> => {
      const [hashes] = await Promise.all([write(bench, home, file, lifeMs, load), git.next('version')]);
      const written = new Set(hashes);
      const versions = await engine.call('versions', { file: id, limit: 2 * VERSIONS });
      const [kept, committed] = [versions, git.said].map(
        (all) => written.intersection(new Set(all.map((each) => each.sha256))).size,
      );
      return {
        what: `Versions kept that live ${lifeMs} ms${during}`,
        target: `${share}%`,
        figure: `${(100 * kept) / VERSIONS}% (${kept} of ${VERSIONS})`,
        baseline: `debounced git: ${committed} of ${VERSIONS}`,
        met: 100 * kept >= share * VERSIONS,
      };
    };
    const rows = [await measure(5, 95), await measure(20, 100)];
    for (const [during, load] of Object.entries(await loadsOf(home, engine)))
      rows.push(await measure(20, 100, during, load));
    return rows;
  });
}
