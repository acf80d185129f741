/** Backing up a 1 GB history, beside a plain copy of it, and the versions that are kept meanwhile. */
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { History } from '../../src-main/history/history.ts';
import { HISTORY_FILE } from '../../src-main/history/schema.ts';
import { SettingsFile } from '../../src-main/settings/settings-file.ts';
import type { Home } from '../../src-main/testing/home.ts';
import type { Version } from '../../src-shared/domain/model.ts';
import { comesTrue } from '../harness/processes.ts';
import type { Bench, Row } from './bench.ts';
import { withBuiltEngine } from './engine.ts';
import { median, megabytes, ms, sample, timed, times } from './figures.ts';
import { Program } from './program.ts';

const BYTES = 1e9;
/** What a long memory file comes to when it is packed. Random bytes do not pack. */
const BLOB_BYTES = 5000;
const BLOBS_IN_COMMIT = 10_000;
const ROUNDS = 3;
const VERSIONS = 200;
const LIFE_MS = 20;

function fill(home: Home): void {
  const history = new History(home.data);
  while (history.thinning.usedBytes < BYTES) {
    history.transaction(() => {
      for (let i = 0; i < BLOBS_IN_COMMIT; i++) history.blobs.put(randomBytes(BLOB_BYTES));
    });
  }
  history.close();
  new SettingsFile(home.data).change({ storageCapMb: 5000 });
}

/** To the point where the drive could be unplugged, as for a backup. */
async function plainCopy(from: string, to: string): Promise<void> {
  await fs.promises.copyFile(from, to);
  await using copy = await fs.promises.open(to, 'r+');
  await copy.sync();
}

export async function backup(bench: Bench): Promise<Row[]> {
  const home = bench.emptyHome();
  const { index } = home.project('shop');
  home.write(index, '- one\n');
  await Program.command(bench.envOf(home), 'status').exited;
  fill(home);
  const history = path.join(home.data, HISTORY_FILE);
  const { size } = fs.statSync(history);
  const folder = path.join(home.root, 'drive');
  const copy = path.join(home.root, 'copy.db');
  // Before the engine starts, since closing the file here would drop this process's locks on it.
  const copies = await sample(ROUNDS, () => timed(() => plainCopy(history, copy)).finally(() => fs.rmSync(copy)));

  return withBuiltEngine(home, async ({ call }) => {
    const backUp = async (): Promise<number> => {
      const took = await timed(() => call('backUpTo', { folder }));
      await call('stopBackingUp', {});
      fs.rmSync(folder, { recursive: true });
      return took;
    };
    const took = median(await sample(ROUNDS, backUp));

    const writer = Program.script('writer.js', bench.envOf(home), index, String(VERSIONS), String(LIFE_MS));
    const written = writer.next('written');
    while (writer.said.length === 0) await backUp();
    const hashes = new Set((await written).hashes as string[]);
    const file = (await call('files', { filter: {} })).find((each) => each.path === index)?.id ?? NaN;
    const stored = (): Promise<Version[]> => call('versions', { file, limit: 2 * VERSIONS });
    await comesTrue(async () => (await stored())[0]?.sha256 === [...hashes].at(-1));
    const versions = await stored();
    const kept = hashes.intersection(new Set(versions.map((each) => each.sha256))).size;
    return [
      {
        what: `Backing up ${megabytes(size)}, verified`,
        target: '3 times a plain copy',
        figure: `${ms(took)}, ${times(took / median(copies))}`,
        baseline: `copy and sync: ${ms(median(copies))}`,
        met: took <= 3 * median(copies),
      },
      {
        what: `Versions kept that live ${LIFE_MS} ms, during backups`,
        target: '100%',
        figure: `${(100 * kept) / VERSIONS}% (${kept} of ${VERSIONS})`,
        met: kept === VERSIONS,
      },
    ];
  });
}
