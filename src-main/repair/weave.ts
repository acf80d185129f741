/** Weaves lost lines back into a text that has moved on, each in its old place. Pure. */
import { align } from '../../src-shared/text/align.ts';
import { isConflictMarker } from '../../src-shared/lines.ts';
import type { Line } from '../../src-shared/lines.ts';

export interface Weaving<Entry extends Line> {
  /** Every line of the text that had them, and of the text as it is now. */
  readonly before: readonly Entry[];
  readonly current: readonly Entry[];
  /** Keys to bring back, and to take out. */
  readonly wanted: ReadonlySet<string>;
  readonly unwanted: ReadonlySet<string>;
}

const isBlank = (line: Line): boolean => line.text.trim() === '';
const isHeading = (line: Line): boolean => /^#{1,6}\s/.test(line.text);
const isFence = (line: Line): boolean => /^\s*(?:```|~~~)/.test(line.text);

export function weave<Entry extends Line>({ before, current, wanted, unwanted }: Weaving<Entry>): Entry[] {
  const present = new Set(current.map((line) => line.key));
  const isMissing = (line: Line): boolean => wanted.has(line.key) && !present.has(line.key);
  // A label that stands in many sections, such as "Why:", is not lost while one is left, but belongs with its section.
  const spare = new Map<string, number>();
  for (const { key } of before) if (present.has(key)) spare.set(key, (spare.get(key) ?? 0) + 1);
  for (const { key } of current) spare.set(key, (spare.get(key) ?? 0) - 1);
  const takeSpare = ({ key }: Line): boolean =>
    (spare.get(key) ?? 0) > 0 && Boolean(spare.set(key, (spare.get(key) ?? 0) - 1));

  const fillGap = (old: readonly Entry[], now: readonly Entry[]): readonly Entry[] => {
    const returning = old.some(isMissing)
      ? old.filter((line) => (line.key ? isMissing(line) || takeSpare(line) : !isConflictMarker(line.text)))
      : [];
    const staying = now.filter((line) => !unwanted.has(line.key));
    if (returning.length > 0)
      return joinSides(returning.length < old.length ? squeeze(returning) : returning, staying, old[0] === before[0]);
    if (staying.length === now.length) return now;
    return staying.every(isBlank) && !old.some((line) => line.key) ? old.filter(isBlank) : squeeze(staying);
  };

  const pieces: (readonly Entry[])[] = [];
  let [oldAt, nowAt] = [0, 0];
  for (const [oldAnchor, nowAnchor] of anchors(before, current)) {
    if (oldAnchor > oldAt || nowAnchor > nowAt)
      pieces.push(fillGap(before.slice(oldAt, oldAnchor), current.slice(nowAt, nowAnchor)));
    pieces.push(current.slice(nowAnchor, nowAnchor + 1).filter((line) => !unwanted.has(line.key)));
    [oldAt, nowAt] = [oldAnchor + 1, nowAnchor + 1];
  }
  return [...pieces.flat(), ...fillGap(before.slice(oldAt), current.slice(nowAt))];
}

/** The places of lines that both texts share. Blank lines are no anchors: they match anywhere. */
function* anchors(before: readonly Line[], current: readonly Line[]): Generator<[number, number]> {
  const shared = (lines: readonly Line[], others: readonly Line[]): number[] => {
    const keys = new Set(others.map((line) => line.key));
    return lines.flatMap((line, i) => (line.key && keys.has(line.key) ? i : []));
  };
  const [old, now] = [shared(before, current), shared(current, before)];
  const keysAt = (places: number[], lines: readonly Line[]): string[] => places.map((i) => lines[i]?.key ?? '');
  for (const { same, oldStart, oldEnd, newStart } of align(keysAt(old, before), keysAt(now, current))) {
    for (let i = 0; same && i < oldEnd - oldStart; i++) yield [old[oldStart + i] ?? 0, now[newStart + i] ?? 0];
  }
}

/** Removing a line must not leave two blank lines where there was one. */
function squeeze<Entry extends Line>(lines: readonly Entry[]): Entry[] {
  return lines.filter((line, i) => !(isBlank(line) && i > 0 && isBlank(lines[i - 1] ?? line)));
}

/** Both sides wrote at the same place, so both are kept: the returning lines first, each side under its own heading. */
function joinSides<Entry extends Line>(
  returning: readonly Entry[],
  staying: readonly Entry[],
  atTop: boolean,
): Entry[] {
  const alike = (a?: Line, b?: Line): boolean => Boolean(a && b && !a.key && a.text.trim() === b.text.trim());
  let [head, tail] = [0, 0];
  while (alike(returning[head], staying[head])) head++;
  while (head + tail < staying.length && alike(returning.at(-1 - tail), staying.at(-1 - tail))) tail++;
  // A code block that comes back brings its own closing fence.
  while (tail > 0 && returning.slice(head, returning.length - tail).filter(isFence).length % 2 === 1) tail--;

  const splitAtHeading = (lines: readonly Entry[]): [Entry[], Entry[]] => {
    let at = lines.findIndex(isHeading);
    if (at < 0 || lines.slice(0, at).some(isFence)) return [[...lines], []];
    while (at > 0 && isBlank(lines[at - 1] as Line)) at--;
    return [lines.slice(0, at), lines.slice(at)];
  };
  const [oldBody, oldSections] = splitAtHeading(returning.slice(head, returning.length - tail));
  const [newBody, newSections] = splitAtHeading(staying.slice(head, staying.length - tail));
  const ending = staying.slice(staying.length - tail);
  // At the top there is no section for new lines to stay in, and a title belongs above them.
  const middle = atTop ? [...oldSections, ...newBody] : [...newBody, ...oldSections];
  return [...staying.slice(0, head), ...oldBody, ...middle, ...newSections, ...ending];
}
