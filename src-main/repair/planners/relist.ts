/** Claude finds a note through its index, so a note that comes back gets the line that the index last had for it. */
import path from 'node:path';
import { allBlocks, blocksOf } from '../../../src-shared/text/blocks.ts';
import { INDEX_NAME, isIndex, isNote } from '../../claude/memory-index.ts';
import type { FileRecord } from '../../history/files.ts';
import type { HistoryView } from '../../history/view.ts';
import { findSecrets } from '../../secrets/secrets.ts';
import { ancestorsOf } from '../../system/files.ts';
import type { RepairContext } from '../context.ts';
import { pathsIn } from '../formats/links.ts';
import { withLines } from '../formats/merge-bytes.ts';
import { rewrite, textFileOf } from '../formats/text-file.ts';
import type { PlannedWrite } from '../plan.ts';
import { inspectTarget, isWritable } from '../target.ts';
import type { Target } from '../target.ts';
import { range } from './index-parts.ts';

/** An earlier text of an index, and the places of its lines for some notes. */
interface Listing {
  readonly source: Uint8Array;
  readonly places: readonly number[];
}

/** The same writes, with those added or amended that list each note which they create again. */
export function relistingWrites(context: RepairContext, writes: readonly PlannedWrite[]): PlannedWrite[] {
  const created = writes.filter(({ target, bytes }) => bytes && !target.bytes && isNote(target));
  const notes = created.map(({ target }) => target.path);
  let result = [...writes];
  for (const [folder, group] of Map.groupBy(notes, (note) => indexFolderOf(context.history, note))) {
    const index = folder && context.history.files.at(path.join(folder, INDEX_NAME));
    // An index that cannot be written must not keep the note from coming back. The check-up then reports the note.
    if (!index || !isWritable(context, index.path)) continue;
    const planned = result.findLast(({ target }) => target.path === index.path || target.realPath === index.realPath);
    const write = planned ?? unchanged(inspectTarget(context, index.path));
    const amended = write && withEntries(context.history, index, write, group);
    if (amended) result = [...result.filter((each) => each !== planned), amended];
  }
  return result;
}

/** The outermost, since that is the index which Claude loads. */
export function indexFolderOf({ files }: HistoryView, note: string): string | undefined {
  const folders = ancestorsOf(note).toSorted((a, b) => a.length - b.length);
  return folders.find((folder) => {
    const file = files.at(path.join(folder, INDEX_NAME));
    return file && isIndex(file);
  });
}

function unchanged(target: Target): PlannedWrite | null {
  return target.bytes && rewrite(target, target.bytes);
}

function withEntries(
  history: HistoryView,
  index: FileRecord,
  write: PlannedWrite,
  notes: readonly string[],
): PlannedWrite | null {
  if (!write.bytes) return null;
  const listed = new Set(pathsIn(textFileOf(write.bytes).lines, path.dirname(index.path)).flat());
  const unlisted = new Set(notes.map((note) => note.normalize('NFC'))).difference(listed);
  const listings = lastListings(history, index, unlisted);
  if (listings.length === 0) return null;
  let { bytes } = write;
  for (const { source, places } of listings) {
    bytes = withLines(
      index,
      bytes,
      source,
      ({ text }, place) => places.includes(place) && findSecrets(text).length === 0,
    );
  }
  return { ...write, bytes };
}

/** The latest first, so that each finds the neighbours that went after it. */
function lastListings({ versions, blobs }: HistoryView, index: FileRecord, notes: ReadonlySet<string>): Listing[] {
  const folder = path.dirname(index.path);
  const sought = new Set(notes);
  const namesOne = (paths: readonly string[] = []): boolean => paths.some((each) => sought.has(each));
  const unrelated = new Set<string>();
  const listings: Listing[] = [];
  for (const version of versions.ofFile(index.id)) {
    if (sought.size === 0) break;
    const source = blobs.find(version.sha256 ?? '');
    if (!source) continue;
    const { lines } = textFileOf(source);
    // An index has thousands of versions that share most lines, so few of them need to be parsed.
    for (const line of lines) {
      if (!unrelated.has(line) && !namesOne(pathsIn([line], folder)[0])) unrelated.add(line);
    }
    if (lines.every((line) => unrelated.has(line))) continue;

    const paths = pathsIn(lines, folder);
    const items = allBlocks(blocksOf(lines)).filter(({ kind }) => kind === 'item');
    const starts = [...lines.keys()].filter((i) => namesOne(paths[i]));
    const places = starts.flatMap((start) => {
      const item = items.find((each) => each.start === start);
      // What is written below an entry belongs to it, as far as the next note.
      const nextNote = paths.findIndex((each, i) => i > start && each.length > 0);
      return range(start, Math.min(item?.end ?? start + 1, nextNote < 0 ? lines.length : nextNote));
    });
    for (const note of starts.flatMap((start) => paths[start] ?? [])) sought.delete(note);
    if (places.length > 0) listings.push({ source, places });
  }
  return listings;
}
