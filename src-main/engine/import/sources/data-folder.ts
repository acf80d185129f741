/** A copy of another computer's data folder. */
import { iso } from '../../../history/database.ts';
import { ForeignDatabase } from '../../../history/foreign-database.ts';
import { HISTORY_FILE } from '../../../history/schema.ts';
import { asText, parseObject } from '../../../system/json.ts';
import { withCapitalDrive } from '../../../system/paths.ts';
import type { Work } from '../../../system/slices.ts';
import type { ForeignHistory } from '../foreign-history.ts';
import { idFromFirstVersion } from './contents.ts';
import type { Report } from './contents.ts';
import { checkDatabase } from './database.ts';
import type { Source } from './refusals.ts';
import { fileIn, filledFileIn, holds } from './source-files.ts';

/** A history knows each project's folder, and the memory folders that a project's settings chose. */
function placesIn(db: ForeignDatabase): ForeignHistory['places'] {
  const memoryFolders = new Map<string, string[]>();
  for (const [folder, value] of db.memos('folders')) {
    const root = asText(parseObject(value)?.root) ?? folder;
    for (const each of [root, folder]) memoryFolders.set(withCapitalDrive(each), []);
  }
  for (const [folder, value] of db.memos('memory-folders')) {
    const project = asText(parseObject(value)?.project);
    if (project) memoryFolders.get(withCapitalDrive(project))?.push(withCapitalDrive(folder));
  }
  return { projects: Array.from(memoryFolders, ([folder, own]) => ({ folder, remotes: [], memoryFolders: own })) };
}

/** With it, a backup and a copy of one computer's history count as the same computer. */
function backupIdIn(db: ForeignDatabase): string | null {
  return asText(parseObject(new Map(db.memos('backup')).get('computer') ?? null)?.id);
}

export function* openDataFolder(source: Source, folder: string, report: Report): Work<ForeignHistory> {
  const { file } = filledFileIn(folder, HISTORY_FILE);
  // The log holds the newest versions, so one that cannot be read must not be passed over.
  for (const beside of [`${HISTORY_FILE}-wal`, `${HISTORY_FILE}-journal`])
    if (holds(folder, beside)) fileIn(folder, beside);
  const db = new ForeignDatabase(file, { isSnapshot: false });
  try {
    const { first, lastAt, reader } = yield* checkDatabase(source, db, report);
    const id = backupIdIn(db) ?? idFromFirstVersion(first);
    const computer = { id, name: null, savedAt: lastAt === null ? null : iso(lastAt) };
    return { kind: 'data-folder', computer, places: placesIn(db), ...reader };
  } catch (error) {
    db.close();
    throw error;
  }
}
