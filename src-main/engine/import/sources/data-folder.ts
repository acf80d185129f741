/** A copy of another computer's data folder. */
import { oldPlaces } from '../../../claude/moving/old-places.ts';
import { PLACES_MEMO } from '../../../claude/moving/places-of.ts';
import { iso } from '../../../history/database.ts';
import { ForeignDatabase } from '../../../history/foreign-database.ts';
import { HISTORY_FILE } from '../../../history/schema.ts';
import { COMPUTER } from '../../../history/snapshot.ts';
import { asText, parseObject } from '../../../system/json.ts';
import type { JsonObject } from '../../../system/json.ts';
import { withCapitalDrive } from '../../../system/paths.ts';
import type { Work } from '../../../system/slices.ts';
import type { ForeignHistory } from '../foreign-history.ts';
import { idFromFirstVersion } from './contents.ts';
import type { Report } from './contents.ts';
import { checkDatabase } from './database.ts';
import type { Source } from './refusals.ts';
import { fileIn, filledFileIn, holds } from './source-files.ts';

function memoIn(db: ForeignDatabase, { topic, key }: { topic: string; key: string }): JsonObject | null {
  return parseObject(new Map(db.memos(topic)).get(key) ?? null);
}

/** Every history knows its projects and the memory folders that they chose. One that was backed up knows more. */
function placesIn(db: ForeignDatabase): ForeignHistory['places'] {
  const stated = oldPlaces.safeParse(memoIn(db, PLACES_MEMO)).data;
  const memoryFolders = new Map<string, string[]>();
  const rootOf = new Map<string, string>();
  for (const [folder, value] of db.memos('folders')) {
    const root = withCapitalDrive(asText(parseObject(value)?.root) ?? folder);
    rootOf.set(folder, root);
    memoryFolders.set(root, []);
  }
  for (const [folder, value] of db.memos('memory-folders')) {
    const project = asText(parseObject(value)?.project);
    if (project) memoryFolders.get(rootOf.get(project) ?? project)?.push(withCapitalDrive(folder));
  }
  const known = stated?.projects ?? [];
  for (const { folder } of known) memoryFolders.delete(folder);
  const others = Array.from(memoryFolders, ([folder, own]) => ({ folder, remotes: [], memoryFolders: own }));
  return { ...stated, projects: [...known, ...others] };
}

/** With it, a backup and a copy of one computer's history count as the same computer. */
function backupIdIn(db: ForeignDatabase): string | null {
  const [topic, key] = COMPUTER;
  return asText(memoIn(db, { topic, key })?.id);
}

export function* openDataFolder(source: Source, folder: string, report: Report): Work<ForeignHistory> {
  const { file } = filledFileIn(folder, HISTORY_FILE);
  // The log holds the newest versions, so one that cannot be read must not be passed over.
  for (const beside of [`${HISTORY_FILE}-wal`, `${HISTORY_FILE}-journal`])
    if (holds(folder, beside)) fileIn(folder, beside);
  const db = new ForeignDatabase(file, { isSnapshot: false });
  try {
    const { first, lastAt, reader } = yield* checkDatabase(source, db, report);
    const origin = idFromFirstVersion(first);
    const id = backupIdIn(db) ?? origin;
    const computer = { id, name: null, savedAt: lastAt === null ? null : iso(lastAt) };
    return { kind: 'data-folder', computer, origin, places: placesIn(db), ...reader };
  } catch (error) {
    db.close();
    throw error;
  }
}
