/** Checks every file, version and blob of a foreign database: a backup's snapshot, or a data folder's history. */
import * as z from 'zod/mini';
import type { LeftOut } from '../../../../src-shared/domain/backup.ts';
import { iso } from '../../../history/database.ts';
import type { ForeignDatabase } from '../../../history/foreign-database.ts';
import { damaged } from '../../../history/foreign-faults.ts';
import { WAITING } from '../../../history/imports.ts';
import type { Work } from '../../../system/slices.ts';
import type { ForeignHistory, ForeignVersion } from '../foreign-history.ts';
import { Contents } from './contents.ts';
import type { ListedFile, Report } from './contents.ts';
import * as fields from './fields.ts';
import { inheritanceIn } from './inherited.ts';
import { readingFrom } from './refusals.ts';
import type { Source } from './refusals.ts';

/** Bytes that many versions share are checked once, as long as they are among this many. */
const REMEMBERED_HASHES = 20_000;

const fileRow = z.object({
  id: z.int(),
  path: fields.filePath,
  store: fields.storeName,
  mode: fields.fileMode,
  latest_id: z.nullable(z.int()),
});

const versionRow = z.object({
  id: z.int(),
  file_id: z.int(),
  place: z.number(),
  sha256: fields.hash,
  at: fields.time,
  author: z.pipe(
    z.pipe(
      z.nullable(z.string()),
      z.transform((json) => (json === null ? null : fields.parseJson(json))),
    ),
    fields.author,
  ),
  by_claude: z.literal([0, 1]),
  redacted: z.literal([0, 1]),
  source: fields.source,
  exact: z.literal([-1, 0, 1]),
  origin: fields.origin,
});

function versionOf(row: unknown): ForeignVersion {
  const { sha256, at, author, origin, exact, by_claude, redacted } = fields.checked(versionRow, row, 'a version');
  const marks = { byClaude: by_claude === 1, exact: exact === 1, loadedOnly: exact === -1, redacted: redacted === 1 };
  return { sha256, at, author, origin, ...marks };
}

interface Gathered {
  readonly file: ListedFile;
  readonly latest: number | null;
  hasLatest: boolean;
  /** If it waited there, what it last held on the computer before. */
  readonly inheritedHead: number | null;
  /** It stands in for a head that is damaged. */
  lastSound: number | null;
}

/** Three lists side by side take a fraction of the memory of an object for each version. */
interface Positions {
  readonly ids: number[];
  readonly places: number[];
  readonly times: number[];
}

function putInOrder({ versions }: ListedFile, { ids, places, times }: Positions): void {
  const compare = (list: number[], a: number, b: number): number => (list[a] ?? 0) - (list[b] ?? 0);
  versions.sort((a, b) => compare(places, a, b) || compare(times, a, b) || a - b);
  for (const [index, row] of versions.entries()) versions[index] = ids[row] ?? 0;
}

type Reader = Pick<ForeignHistory, 'files' | 'skipped' | 'inherited' | 'bytesOf' | 'close'>;

interface CheckedDatabase {
  readonly reader: Reader;
  readonly first: { readonly path: string; readonly at: number } | undefined;
  readonly lastAt: number | null;
}

export function* checkDatabase(source: Source, db: ForeignDatabase, report: Report): Work<CheckedDatabase> {
  const contents = new Contents();
  const { computers, entries } = inheritanceIn(db);
  const byId = new Map<number, Gathered>();
  for (const row of db.files()) {
    const file = fields.checked(fileRow, row, 'a file');
    const entry = file.path.startsWith(WAITING) ? entries.get(file.id) : undefined;
    byId.set(file.id, {
      file: (entry?.contents ?? contents).file(file),
      latest: file.latest_id,
      hasLatest: false,
      inheritedHead: entry?.last ?? null,
      lastSound: null,
    });
    yield;
  }

  const positions: Positions = { ids: [], places: [], times: [] };
  const sound = new Set<string>();
  const skipped: LeftOut[] = [];
  const { lastVersionId } = db;
  let first: CheckedDatabase['first'];
  for (const row of db.versions()) {
    const { id, file_id, sha256, place, at, source: found } = fields.checked(versionRow, row, 'a version');
    const owner = byId.get(file_id);
    if (!owner) throw damaged(`version ${id} belongs to no file`);
    if (sha256 === null || sound.has(sha256) || db.bytesOf(sha256)) {
      if (sound.size === REMEMBERED_HASHES) sound.clear();
      if (sha256 !== null) sound.add(sha256);
      owner.file.versions.push(positions.ids.length);
      positions.ids.push(id);
      positions.places.push(place);
      positions.times.push(at);
      if (found === 'watched' || id === owner.latest) owner.lastSound = id;
      if (id === owner.inheritedHead) owner.file.head = id;
    } else if (source.kind === 'backup') {
      // The snapshot matches its checksum, so no other copy would be better, and refusing it would cost all the rest.
      const reason = `Its version of ${iso(at)} was already damaged when it was backed up.`;
      skipped.push({ path: owner.file.path, reason });
    } else throw damaged(`version ${id} of ${owner.file.path} does not match its hash`);
    if (id === owner.latest) {
      owner.hasLatest = true;
      if (found !== 'import') owner.file.head = owner.lastSound;
    }
    if (found !== 'import') first ??= { path: owner.file.path, at };
    report(id / lastVersionId);
    yield;
  }

  for (const { file, latest, hasLatest } of byId.values())
    if (latest !== null && !hasLatest) throw damaged(`the latest version of ${file.path} is missing`);
  for (const file of new Set(Array.from(byId.values(), (each) => each.file))) {
    putInOrder(file, positions);
    yield;
  }
  const inherited = computers
    .map(({ contents: theirs, ...computer }) => ({
      kind: source.kind,
      ...computer,
      ...readerOf(source, db, theirs, []),
    }))
    .filter(({ files }) => files.length > 0);
  return {
    reader: { ...readerOf(source, db, contents, skipped), inherited },
    first,
    lastAt: positions.times.at(-1) ?? null,
  };
}

function readerOf(source: Source, db: ForeignDatabase, contents: Contents, skipped: LeftOut[]): Reader {
  return {
    files: contents.foreignFiles(source, (id) => versionOf(db.version(id))),
    skipped,
    bytesOf: (sha256) =>
      readingFrom(source, () => {
        const bytes = db.bytesOf(sha256);
        if (!bytes) throw damaged('a version no longer matches its hash');
        return bytes;
      }),
    close: () => db.close(),
  };
}
