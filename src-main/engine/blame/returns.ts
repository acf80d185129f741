/** Tells the lines that have come back to a file from those that are new in it. */
import type { VersionVerdict } from '../../../src-shared/domain/model.ts';
import { frontmatterLength } from '../../../src-shared/text/blocks.ts';
import { textsOf } from '../../../src-shared/text/lines.ts';
import type { Line } from '../../../src-shared/text/lines.ts';
import { TAKE_BACK } from '../../history/operations.ts';
import type { Work } from '../../system/slices.ts';
import type { FilePast } from './file-past.ts';
import { identityOf, LineMatching } from './line-matching.ts';

const REPAIRS = new Set(['recover', 'guard', 'restore', 'revert', 'bring-back-lines', 'set-up', 'undo', TAKE_BACK]);
const BRINGS_OLD_TEXT = new Set<VersionVerdict | null>(['git', 'rollback', 'stale-overwrite']);
const TAKES_TEXT = new Set<VersionVerdict | null>([...BRINGS_OLD_TEXT, 'wiped', 'deleted', 'trimmed']);
/** How many versions back anybody but Stillkept is taken to fetch old text from. */
const REACH = 20;
/** An index of about this size may have been cut when it was loaded. */
const NEARLY_CUT = { lines: 190, characters: 24_000 };

/** One version of the file, set against the one before it. */
export interface Step {
  readonly depth: number;
  readonly lines: readonly Line[];
  /** Null if they cannot be read. */
  readonly olderLines: readonly Line[] | null;
}

export interface Spot {
  readonly depth: number;
  readonly place: number;
}

/** Of the lines at `places`, those that the version before may have held without showing it. */
export function unseenAmong(past: FilePast, { depth, lines, olderLines }: Step, places: readonly number[]): number[] {
  if (!olderLines) return [...places];
  if (!past.at(depth + 1)?.loadedOnly) return [];
  const texts = textsOf(lines);
  const body = frontmatterLength(texts);
  const wasCut =
    olderLines.length >= NEARLY_CUT.lines || textsOf(olderLines).join('\n').length >= NEARLY_CUT.characters;
  const inComment = new Set<number>();
  let isOpen = false;
  for (const [place, text] of texts.entries()) {
    isOpen ||= text.trimStart().startsWith('<!--');
    if (isOpen) inComment.add(place);
    if (text.includes('-->')) isOpen = false;
  }
  const isPastCut = (place: number): boolean => wasCut && place >= olderLines.length;
  return places.filter((place) => place < body || inComment.has(place) || isPastCut(place) || !texts[place]?.trim());
}

/** For those of the lines at `places` that have come back, where they last stood. */
export function* findReturns(
  past: FilePast,
  step: Step,
  places: readonly number[],
  unseen: ReadonlySet<number>,
): Work<Map<number, Spot>> {
  const found = new Map<number, Spot>();
  const version = past.at(step.depth);
  const isRepair = REPAIRS.has(past.operationAt(step.depth) ?? '');
  const bringsOldText = isRepair || BRINGS_OLD_TEXT.has(version?.verdict ?? null);
  /** What the user or an ordinary edit took out, and somebody wrote again, is a new lesson. */
  const hasReturnedFrom = (depth: number): boolean => {
    const successor = past.at(depth - 1);
    if (isRepair) return true;
    if (!successor || successor.origin === 'own') return false;
    return bringsOldText || TAKES_TEXT.has(successor.verdict) || successor.sha256 === null;
  };
  let end = isRepair ? Infinity : step.depth + REACH;
  while (end > step.depth && unseen.size === 0 && !hasReturnedFrom(end)) end--;
  let wanted = places;
  for (let depth = step.depth + 2; depth <= end && wanted.length > 0 && past.at(depth); depth++) {
    const held = new Map(placesIn(past.linesAt(depth, step.lines) ?? [], step, wanted));
    for (const [place, older] of held) {
      if (unseen.has(place) || hasReturnedFrom(depth)) found.set(place, { depth, place: older });
    }
    wanted = wanted.filter((place) => !held.has(place));
    if (found.size > 0 && wanted.every((place) => !step.lines[place]?.key)) break;
    yield;
  }
  return found;
}

/** A repeated line has come back only from a text that held it more often than it was just held. */
function placesIn(
  earlier: readonly Line[],
  { lines, olderLines }: Step,
  sought: readonly number[],
): [number, number][] {
  const surplus = new Map(sought.map((place) => [identityOf(lines[place] as Line), 0]));
  const tally = (text: readonly Line[], amount: number): void => {
    for (const identity of text.map(identityOf)) {
      const known = surplus.get(identity);
      if (known !== undefined) surplus.set(identity, known + amount);
    }
  };
  tally(earlier, 1);
  tally(olderLines ?? [], -1);
  const back = sought.filter((place) => (surplus.get(identityOf(lines[place] as Line)) ?? 0) > 0);
  const says = (place: number): boolean => Boolean(lines[place]?.key);
  // A blank line comes back with its text, and not by itself.
  if (back.length === 0 || (sought.some(says) && !back.some(says))) return [];
  const matching = new LineMatching(earlier, lines);
  return back.flatMap((place): [number, number][] => {
    const older = matching.olderPlaceOf(place);
    return older === undefined ? [] : [[place, older]];
  });
}
