/** Of the lines that Cowork's tasks hold and the shared file lacks, which are probably newer than its text, or lost? */
import { docFrom, without } from '../../src-shared/text/lines.ts';
import type { Doc, Line } from '../../src-shared/text/lines.ts';
import { linesWithSecrets } from '../secrets/secrets.ts';
import { notReworded, PLAUSIBLY } from '../verdicts/rewording.ts';

/** File times that lie closer than this do not tell which text came first. */
const SAME_TIME_MS = 60_000;

/** A text that one or more tasks hold. */
export interface HeldText {
  readonly doc: Doc;
  readonly tasks: number;
  /** When any task first had it. */
  readonly since: number;
}

export interface SharedText {
  readonly doc: Doc;
  /**
   * When the earliest known text of the shared file was first written, there or in a task.
   * A rollback gives the file a fresh time, but the copy that it came from keeps its old one.
   */
  readonly since: number;
  /** Whether a loss took the line out, rather than an edit. Undefined if the history never saw it go. */
  wasLost(line: Line): boolean | undefined;
}

/** Returns the function that gives the stranded lines of one of `texts`. */
export function strandedAmong(texts: readonly HeldText[], shared: SharedText): (text: HeldText) => Line[] {
  const lacking = texts.flatMap((text) => without(text.doc.lines, shared.doc).map((line) => ({ line, text })));
  const stranded = new Map<string, Line>();
  for (const [key, sightings] of Map.groupBy(lacking, ({ line }) => line.key)) {
    const line = sightings[0]?.line;
    const holders = sightings.map(({ text }) => text);
    if (line && (shared.wasLost(line) ?? seemsNewer(line, holders, shared))) stranded.set(key, line);
  }
  // No repair brings back a key, so such a line would be offered for ever.
  const withKeys = docFrom(linesWithSecrets([...stranded.values()]));
  return ({ doc }) => without(doc.lines, withKeys).filter(({ key }) => stranded.has(key));
}

function seemsNewer(line: Line, holders: readonly HeldText[], shared: SharedText): boolean {
  if (holders.every(({ since }) => since > shared.since - SAME_TIME_MS)) return true;
  // The times say that it is older, but they mislead where a task rewrote its copy as it rolled the file back.
  if (holders.some(({ doc }) => shared.doc.keys.isSubsetOf(doc.keys))) return true;
  // Tasks begin with the shared text, so a line that only one of them has was probably learned there.
  const [only, ...others] = holders;
  if (only?.tasks !== 1 || others.length > 0) return false;
  return notReworded([line], without(shared.doc.lines, only.doc), PLAUSIBLY).length > 0;
}
