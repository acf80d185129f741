/** Opens whatever folder the user gives to `import`, and checks all of it. The folder is only ever read. */
import fs from 'node:fs';
import type { Progress } from '../../../../src-shared/domain/backup.ts';
import type { Machine } from '../../../system/machine.ts';
import { resolvePath } from '../../../system/paths.ts';
import { inSlices } from '../../../system/slices.ts';
import type { ForeignHistory } from '../foreign-history.ts';
import { openBackup } from './backup.ts';
import { openDataFolder } from './data-folder.ts';
import { openExport } from './export.ts';
import { sourcesIn } from './find.ts';
import { refusalOf } from './refusals.ts';

const SLICE_MS = 10;
const PERCENT = 100;
const OPENERS = { backup: openBackup, 'data-folder': openDataFolder, export: openExport };

export interface OpenOptions {
  readonly machine: Machine;
  /** The id of the one to take from a folder that several share. The others are not read. */
  readonly computer?: string | undefined;
  readonly onProgress?: (progress: Progress) => void;
}

/** One for each computer, oldest first, which the caller closes. If any is refused, none is left open. */
export async function openForeign(given: string, options: OpenOptions): Promise<ForeignHistory[]> {
  const { machine, computer, onProgress } = options;
  const sources = sourcesIn(resolvePath(given), machine, computer);
  const opened: ForeignHistory[] = [];
  let done = 0;
  const report = (share: number): void => {
    const percent = Math.floor((PERCENT * (opened.length + share)) / sources.length);
    if (!(percent > done)) return;
    done = percent;
    onProgress?.({ done, total: PERCENT });
  };
  for (const source of sources) {
    try {
      const work = OPENERS[source.kind](source, fs.realpathSync.native(source.folder), report);
      opened.push(await inSlices(work, SLICE_MS));
    } catch (error) {
      for (const history of opened) history.close();
      const others = sources.filter((other) => other !== source);
      throw refusalOf(source, error, others);
    }
  }
  return opened;
}
