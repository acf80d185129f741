/**
 * Puts the parts of an index in order of age. The history says when each arrived. Among those that arrived together,
 * as all do that the file held when first seen, dates decide, and then the direction in which the file grows.
 */
import path from 'node:path';
import type { Id } from '../../../src-shared/domain/model.ts';
import { lineKey } from '../../../src-shared/text/lines.ts';
import type { VersionRecord } from '../../history/versions.ts';
import type { HistoryView } from '../../history/view.ts';
import { pathsIn } from '../formats/links.ts';
import { textFileOf } from '../formats/text-file.ts';
import type { Part } from './index-parts.ts';

const DAY_MS = 86_400_000;
const BYTES_READ = 32 * 2 ** 20;
const SAYS_NEWEST_FIRST = /\b(?:newest|latest|most recent)\b.{0,20}\b(?:first|top)\b|reverse.chronological/i;

export interface AgedPart {
  readonly part: Part;
  /** The first version that had it, counted from the oldest. */
  readonly arrival: number;
}

interface Evidence extends AgedPart {
  readonly date: number | null;
  /** The day on which its note was last written. */
  readonly noteDay: number | null;
  /** The number in a heading such as “Session 12”. */
  readonly serial: number | null;
}

type Measure = Exclude<keyof Evidence, 'part'>;

export function oldestFirst(
  history: HistoryView,
  index: string,
  lines: readonly string[],
  parts: readonly Part[],
): AgedPart[] {
  const arrivalOf = arrivals(history, index, lines, parts);
  const serialOf = serials(lines, parts);
  const evidence = parts.map((part) => ({
    part,
    arrival: arrivalOf(part),
    date: part.date,
    noteDay: noteDayOf(history, part),
    serial: serialOf(part),
  }));
  const entries = evidence.filter(({ part }) => part.role === 'entry');
  const saysNewestFirst = parts.some(
    ({ role, start }) => role !== 'entry' && SAYS_NEWEST_FIRST.test(lines[start] ?? ''),
  );
  const direction = growthOf(entries) || (saysNewestFirst ? -1 : 1);

  // The weakest evidence first, so that each later kind overrules it.
  const measures = ['noteDay', 'serial', 'date'] as const;
  const guessed = measures.reduce(sortedWhereKnown, byPlaceInSection(evidence, direction));
  return guessed.toSorted((a, b) => a.arrival - b.arrival);
}

/** An entry is known by its note, so that new words do not make it new. Text that was lost and came back is not new. */
function arrivals(
  history: HistoryView,
  index: string,
  lines: readonly string[],
  parts: readonly Part[],
): (part: Part) => number {
  const file = history.files.at(index);
  const versions = file ? latestVersions(history, file.id) : [];
  const firstSeen = new Map<string, number>();
  const seenLines = new Set<string>();
  for (const [number, { sha256 }] of versions.entries()) {
    const fresh = textFileOf(history.blobs.find(sha256 ?? '')).lines.filter((line) => !seenLines.has(line));
    for (const line of fresh) {
      seenLines.add(line);
      for (const key of [lineKey(line), ...pathsIn([line], path.dirname(index)).flat()]) {
        if (!firstSeen.has(key)) firstSeen.set(key, number);
      }
    }
  }
  const byNote = Map.groupBy(parts, ({ notes }) => notes[0]);
  return ({ start, end, notes: [note] }: Part): number => {
    const keys = note && byNote.get(note)?.length === 1 ? [note] : lines.slice(start, end).map(lineKey).filter(Boolean);
    return keys.reduce((latest, key) => Math.max(latest, firstSeen.get(key) ?? versions.length), 0);
  };
}

/** Oldest first. What arrived before these counts as having arrived with the first of them. */
function latestVersions({ versions, blobs }: HistoryView, fileId: Id): VersionRecord[] {
  const latest: VersionRecord[] = [];
  let bytes = 0;
  for (const version of versions.ofFile(fileId)) {
    bytes += blobs.sizeOf(version.sha256);
    if (bytes > BYTES_READ) break;
    latest.push(version);
  }
  return latest.reverse();
}

/** By the day, since the notes of a folder that was copied differ by moments that mean nothing. */
function noteDayOf({ files, versions }: HistoryView, { notes }: Part): number | null {
  const note = notes.map((each) => files.at(each)).find((each) => each?.sha256);
  return note ? Math.floor(versions.get(note.latest).modifiedAt / DAY_MS) : null;
}

function serials(lines: readonly string[], parts: readonly Part[]): (part: Part) => number | null {
  const headingOf = ({ headings }: Part): string => lines[headings.at(-1)?.start ?? -1] ?? '';
  const seriesOf = (heading: string): string | undefined => /^#+ +(\p{L}+) #?\d/u.exec(heading)?.[1];
  const series = Map.groupBy(new Set(parts.map(headingOf)), seriesOf);
  return (part) => {
    const name = seriesOf(headingOf(part));
    const isOfSeries = name && !part.date && (series.get(name)?.length ?? 0) > 2;
    return isOfSeries ? Number(/\d+/.exec(headingOf(part))?.[0]) : null;
  };
}

/** Positive where the newer entries are further down, negative where they are further up, and 0 if nothing tells. */
function growthOf(entries: readonly Evidence[]): number {
  const sections = [...sectionsOf(entries)];
  const trends = [
    ...(['arrival', 'date', 'noteDay'] as const).map((measure) => trendOf(sections, measure)),
    ...(['arrival', 'date', 'serial'] as const).map((measure) => trendOf([entries], measure)),
  ];
  return trends.find((trend) => trend !== 0) ?? 0;
}

/** Steps up less steps down, between neighbours. Where they nearly cancel out there is no trend. */
function trendOf(runs: readonly (readonly Evidence[])[], measure: Measure): number {
  const steps = runs.flatMap((run) => {
    const values = run.flatMap((each) => each[measure] ?? []);
    return values.slice(1).flatMap((value, i) => Math.sign(value - (values[i] ?? value)) || []);
  });
  const sum = steps.reduce((total, step) => total + step, 0);
  // The history cannot be wrong about one step, but a stray date or one edited note can.
  const least = measure === 'arrival' ? 1 : 2;
  return Math.abs(sum) >= Math.max(least, steps.length / 4) ? sum : 0;
}

/** Each section gives up the same share, so that every topic keeps its newest entries. */
function byPlaceInSection(all: readonly Evidence[], direction: number): Evidence[] {
  const placed = [...sectionsOf(all)].flatMap((section) => {
    const ordered = direction > 0 ? section : section.toReversed();
    return ordered.map((evidence, i) => ({ evidence, place: (i + 1) / section.length }));
  });
  const further = (a: Evidence, b: Evidence): number => (a.part.start - b.part.start) * direction;
  return placed.toSorted((a, b) => a.place - b.place || further(a.evidence, b.evidence)).map((each) => each.evidence);
}

function sectionsOf(all: readonly Evidence[]): Iterable<Evidence[]> {
  return Map.groupBy(all, ({ part }) => part.headings.at(-1)).values();
}

/** Those with a value change places among themselves. The others keep theirs, since nothing speaks against it. */
function sortedWhereKnown(order: readonly Evidence[], measure: Measure): Evidence[] {
  const known = order.filter((each) => each[measure] !== null);
  const sorted = known.toSorted((a, b) => (a[measure] ?? 0) - (b[measure] ?? 0)).values();
  return order.map((each) => (each[measure] === null ? each : (sorted.next().value ?? each)));
}
