/** Keeps a joined list of notes true: each note once, and none that is not there. */
import path from 'node:path';
import { lineKey } from '../../../src-shared/text/lines.ts';
import { normalize } from '../../../src-shared/text/normalize.ts';
import { filesUnder } from '../../claude/loading/rules.ts';
import { readRegular, statOrNull } from '../../system/files.ts';
import type { RepairContext } from '../context.ts';
import { entryFor } from '../formats/index-entry.ts';
import { isEntryFor, linksIn, pathsIn } from '../formats/links.ts';
import { textFileOf } from '../formats/text-file.ts';

/** By path in NFC, what becomes of the imported files: their new bytes, or null for those that are not written. */
export type Arriving = ReadonlyMap<string, Uint8Array | null>;

/** The keys of the entries in `source` for notes that stay away, or that `current` lists in other words. */
export function unwantedEntries(
  { history }: RepairContext,
  index: string,
  { current, source }: { readonly current: Uint8Array | null; readonly source: Uint8Array },
  arriving: Arriving,
): Set<string> {
  const folder = path.dirname(index);
  const ours = textFileOf(current).lines;
  const listed = new Set(entriesIn(ours, folder).flat());
  const staysAway = (note: string): boolean =>
    !arriving.get(note) && !statOrNull(note)?.isFile() && (arriving.has(note) || history.files.at(note) !== undefined);
  const { lines } = textFileOf(source);
  const entries = entriesIn(lines, folder);
  const mentions = Map.groupBy(entries, ([note]) => note);
  const isRepeat = (notes: readonly string[]): boolean =>
    mentions.get(notes[0])?.length === 1 && notes.some((note) => listed.has(note));
  const isUnwanted = (notes: readonly string[] = []): boolean => notes.some(staysAway) || isRepeat(notes);
  return new Set(lines.filter((_, i) => isUnwanted(entries[i])).map(lineKey));
}

/** For each line that is the entry of one note, the paths that it may mean. */
function entriesIn(lines: readonly string[], folder: string): (readonly string[])[] {
  return linksIn(lines, folder).map(([link, ...others], i) =>
    link && others.length === 0 && isEntryFor(lines[i] ?? '', link) ? link.targets : [],
  );
}

/** Claude lists the notes of a folder that has no index, but stops doing so once there is one. */
export function entriesForNotesHere(index: string, bytes: Uint8Array, arriving: Arriving): string[] {
  const folder = path.dirname(index);
  const notes = filesUnder(folder).filter((note) => note.endsWith('.md') && !arriving.has(normalize(note)));
  const read = notes.toSorted().flatMap((note) => {
    const reading = readRegular(note);
    return reading.state === 'read' ? { note, bytes: reading.bytes } : [];
  });
  return entriesForUnlisted(index, bytes, read);
}

interface NoteText {
  readonly note: string;
  readonly bytes: Uint8Array | null;
}

export function entriesForUnlisted(index: string, bytes: Uint8Array, notes: readonly NoteText[]): string[] {
  const folder = path.dirname(index);
  return unlistedAmong(index, bytes, notes).map(({ note, bytes: text }) =>
    entryFor(folder, note, textFileOf(text).lines),
  );
}

export function unlistedAmong(index: string, bytes: Uint8Array, notes: readonly NoteText[]): NoteText[] {
  if (notes.length === 0) return [];
  const folder = path.dirname(index);
  const listed = new Set(pathsIn(textFileOf(bytes).lines, folder).flat());
  return notes.filter(({ note }) => !listed.has(normalize(note)));
}
