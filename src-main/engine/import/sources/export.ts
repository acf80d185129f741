/** An export, by this release or an earlier one. docs/format.md has the format. */
import * as z from 'zod/mini';
import type { LeftOut } from '../../../../src-shared/domain/backup.ts';
import { oldPlaces } from '../../../claude/moving/old-places.ts';
import { iso } from '../../../history/database.ts';
import { damaged, ForeignFault, newerFormat } from '../../../history/foreign-faults.ts';
import { LARGEST_FILE, readRegular, sha256 } from '../../../system/files.ts';
import { asObject } from '../../../system/json.ts';
import type { Work } from '../../../system/slices.ts';
import { EXPORT_FORMAT, EXPORT_MANIFEST } from '../../export.ts';
import type { ForeignHistory, ForeignVersion } from '../foreign-history.ts';
import { Contents, idFromFirstVersion } from './contents.ts';
import type { Report } from './contents.ts';
import { ExportManifest } from './export-manifest.ts';
import * as fields from './fields.ts';
import { readingFrom } from './refusals.ts';
import type { Source } from './refusals.ts';
import { fileIn, filledFileIn, holds } from './source-files.ts';

const isoTime = z.pipe(z.pipe(z.iso.datetime({ offset: true }), z.transform(Date.parse)), fields.time);

const heading = z.object({
  format: z.literal(EXPORT_FORMAT),
  exportedAt: isoTime,
  computer: z.optional(z.object({ id: z.string() })),
  places: z.optional(oldPlaces),
  versions: z.tuple([]),
});

/** What is optional was added after the first release. */
const entry = z.object({
  id: z.int(),
  path: fields.filePath,
  store: fields.storeName,
  at: isoTime,
  sha256: fields.hash,
  file: z.nullable(fields.filePath),
  verdict: z.nullable(z.string()),
  author: fields.author,
  redacted: z.boolean(),
  damaged: z.boolean(),
  source: z.optional(fields.source),
  exact: z.optional(z.boolean()),
  loadedOnly: z.optional(z.boolean()),
  byClaude: z.optional(z.boolean()),
  head: z.optional(z.boolean()),
  mode: z.optional(fields.fileMode),
});

type Entry = z.infer<typeof entry>;

function entryAt(manifest: ExportManifest, index: number): Entry {
  return fields.checked(entry, manifest.entry(index), `entry ${index + 1} of ${EXPORT_MANIFEST}`);
}

function versionOf(listed: Entry): ForeignVersion {
  const { at, author, verdict, redacted, exact = true, loadedOnly = false, byClaude = author !== null } = listed;
  const origin = verdict === 'first' || verdict === 'own' ? verdict : 'change';
  return { sha256: listed.sha256, at, author, byClaude, origin, exact: exact && !loadedOnly, loadedOnly, redacted };
}

function bytesIn(folder: string, { id, file: name, sha256: hash }: Entry): Uint8Array {
  if (name === null) throw damaged(`version ${id} has no file`);
  const { file, size } = fileIn(folder, name);
  if (size > LARGEST_FILE) throw damaged(`“${name}” is larger than ${LARGEST_FILE / 2 ** 20} MiB`);
  const reading = readRegular(file);
  if (reading.state === 'unreadable')
    throw new ForeignFault('unreadable', `“${name}” cannot be read: ${reading.cause}`);
  if (reading.state === 'missing' || sha256(reading.bytes) !== hash) throw damaged(`“${name}” does not match its hash`);
  return reading.bytes;
}

function headingOf(rest: unknown): z.infer<typeof heading> {
  const format = asObject(rest)?.format;
  if (typeof format === 'number' && format > EXPORT_FORMAT) throw newerFormat(format, EXPORT_FORMAT);
  if (rest !== undefined && format === undefined) throw damaged(`${EXPORT_MANIFEST} is not one that Stillkept wrote`);
  return fields.checked(heading, rest, EXPORT_MANIFEST);
}

function* check(source: Source, folder: string, manifest: ExportManifest, report: Report): Work<ForeignHistory> {
  const { exportedAt, computer, places = {} } = headingOf(yield* manifest.scan());
  const contents = new Contents();
  const entryByHash = new Map<string, number>();
  const skipped: LeftOut[] = [];
  let first: Entry | undefined;
  for (let index = 0; index < manifest.length; index++) {
    const listed = entryAt(manifest, index);
    const file = contents.file({ ...listed, mode: listed.mode ?? null });
    const isOwn = listed.source !== 'import';
    if (isOwn && listed.id < (first?.id ?? Infinity)) first = { ...listed, path: file.path };
    if (listed.damaged) {
      const reason = `Its version of ${iso(listed.at)} was already damaged when it was exported.`;
      skipped.push({ path: file.path, reason });
    } else {
      if (listed.sha256 !== null) {
        bytesIn(folder, listed);
        entryByHash.set(listed.sha256, index);
      }
      file.versions.push(index);
    }
    // Without the mark, the last version is the head. A damaged head gives way to the last sound version.
    if ((listed.head ?? true) && isOwn) file.head = file.versions.at(-1) ?? null;
    report((index + 1) / manifest.length);
    yield;
  }
  const origin = idFromFirstVersion(first);
  return {
    kind: 'export',
    origin,
    computer: { id: computer?.id ?? origin, name: null, savedAt: iso(exportedAt) },
    places,
    files: contents.foreignFiles(source, (index) => versionOf(entryAt(manifest, index))),
    skipped,
    bytesOf: (hash) =>
      readingFrom(source, () => {
        const index = entryByHash.get(hash);
        const listed = index === undefined ? null : entryAt(manifest, index);
        if (listed?.sha256 !== hash) throw damaged(`${EXPORT_MANIFEST} has changed`);
        return bytesIn(folder, listed);
      }),
    close: () => manifest.close(),
  };
}

export function* openExport(source: Source, folder: string, report: Report): Work<ForeignHistory> {
  if (!holds(folder, EXPORT_MANIFEST)) throw new ForeignFault('incomplete', 'it was not finished');
  const manifest = new ExportManifest(filledFileIn(folder, EXPORT_MANIFEST).file);
  try {
    return yield* check(source, folder, manifest, report);
  } catch (error) {
    manifest.close();
    throw error;
  }
}
