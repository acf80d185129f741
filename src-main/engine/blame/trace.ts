/** Follows each line of a version back through its own file, to where it came in. */
import type { Id } from '../../../src-shared/domain/model.ts';
import type { Line } from '../../../src-shared/text/lines.ts';
import type { Work } from '../../system/slices.ts';
import type { FilePast } from './file-past.ts';
import { LineMatching } from './line-matching.ts';
import { findReturns, unseenAmong } from './returns.ts';
import type { Step } from './returns.ts';

export const MOST_WORDINGS = 10;
/** These change a line only to keep its link true, which makes Stillkept no author of it. */
const MOVES_LINKS = new Set(['rename-note', 'delete-note']);

/** A wording, where it first stands. */
export interface Entry {
  readonly text: string;
  readonly version: Id;
  readonly place: number;
  /** What lay before this version: a text without the line, no version at all, or one that was not or cannot be read. */
  readonly before: 'absent' | 'nothing' | 'unknown';
}

/** A line's wordings, the latest first. */
export type Trail = readonly Entry[];

interface Followed {
  place: number;
  readonly trail: Entry[];
}

/** One trail for each line. A line is not followed into the time before `since`. */
export function* traceLines(past: FilePast, since: number): Work<Trail[]> {
  let lines = past.linesAt(0) ?? [];
  const all = lines.map((_, place): Followed => ({ place, trail: [] }));
  let followed = all;
  /** By depth, the lines that were away in the versions above it. */
  const away = new Map<number, Followed[]>();
  let depth = 0;

  const note = ({ place, trail }: Followed, before: Entry['before']): void => {
    trail.push({ text: lines[place]?.text ?? '', version: past.at(depth)?.id ?? 0, place, before });
  };

  /** Returns those that go on in the version before, in other words. */
  function* settle(arrived: readonly Followed[], step: Step, matching: LineMatching): Work<Followed[]> {
    const places = arrived.map(({ place }) => place);
    const unseen = new Set(unseenAmong(past, step, places));
    const returns = yield* findReturns(past, step, places, unseen);
    const movesLinks = MOVES_LINKS.has(past.operationAt(step.depth) ?? '');
    const reworded: Followed[] = [];
    for (const line of arrived) {
      const spot = returns.get(line.place);
      if (spot) {
        const others = away.get(spot.depth) ?? [];
        others.push({ place: spot.place, trail: line.trail });
        away.set(spot.depth, others);
        continue;
      }
      const relinked = movesLinks ? matching.takeRewordedBy(line.place, 0) : undefined;
      if (relinked !== undefined) {
        reworded.push({ place: relinked, trail: line.trail });
        continue;
      }
      note(line, unseen.has(line.place) ? 'unknown' : 'absent');
      const older = line.trail.length < MOST_WORDINGS ? matching.takeRewordedBy(line.place) : undefined;
      if (older !== undefined) reworded.push({ place: older, trail: line.trail });
    }
    return reworded;
  }

  while (followed.length > 0 || away.size > 0) {
    if (followed.length === 0) {
      depth = Math.min(...away.keys());
      lines = past.linesAt(depth, lines) ?? [];
    }
    const back = away.get(depth);
    if (back) followed = [...followed, ...back];
    away.delete(depth);
    if (!past.at(depth + 1) || (past.at(depth)?.place ?? 0) < since) {
      for (const line of followed) note(line, past.at(depth + 1) ? 'unknown' : 'nothing');
      followed = [];
      continue;
    }
    const olderLines: readonly Line[] | null = past.linesAt(depth + 1, lines);
    const matching = new LineMatching(olderLines ?? [], lines);
    const kept: Followed[] = [];
    const arrived: Followed[] = [];
    for (const line of followed) {
      const older = matching.olderPlaceOf(line.place);
      line.place = older ?? line.place;
      (older === undefined ? arrived : kept).push(line);
    }
    followed = arrived.length > 0 ? kept.concat(yield* settle(arrived, { depth, lines, olderLines }, matching)) : kept;
    lines = olderLines ?? [];
    depth++;
    yield;
  }
  return all.map(({ trail }) => trail);
}
