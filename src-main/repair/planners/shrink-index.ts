/** Makes room in an index by moving its oldest entries to a topic file that it links to. */
import path from 'node:path';
import { INDEX_CHARACTERS, INDEX_LINES } from '../../../src-shared/domain/loading.ts';
import { STORES } from '../../../src-shared/domain/stores.ts';
import { isBlank } from '../../../src-shared/text/blocks.ts';
import type { Block } from '../../../src-shared/text/blocks.ts';
import { count } from '../../../src-shared/wording/phrases.ts';
import { cutIndex } from '../../claude/loading/index-cut.ts';
import { readText, statOrNull } from '../../system/files.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import { append, bytesOf, rewrite, textFileOf } from '../formats/text-file.ts';
import type { Plan } from '../plan.ts';
import { inspectTarget } from '../target.ts';
import { oldestFirst } from './index-ages.ts';
import type { AgedPart } from './index-ages.ts';
import { partsOf, range } from './index-parts.ts';
import type { Part } from './index-parts.ts';

interface Size {
  readonly lines: number;
  readonly characters: number;
}

/** The size that Claude Code itself asks for when an index nears its limits. */
const ROOMY: Size = { lines: 140, characters: 17_000 };
/** Standing text moves only out of an index that would otherwise be larger than this, and no more than it takes. */
const NEARLY_FULL: Size = { lines: 190, characters: 23_500 };
const NEWEST_KEPT = 20;
const LARGEST_WRITE_KEPT = 120;
const MOST_EMPTY_HEADINGS = 20;
const LARGEST_SHRUNK = { lines: 10_000, bytes: 2 * 2 ** 20 };
const TOPIC_TITLE = '# Older entries of the memory index';

export function planShrinkIndex(context: RepairContext, indexPath: string): Plan {
  const index = inspectTarget(context, indexPath);
  if (!index.bytes) throw new Refusal(`${indexPath} is gone, so there is nothing to shorten.`);
  const kind = STORES[index.store].indexCut ?? 'auto';
  if (fits(index.bytes, kind, ROOMY)) return { kind: 'shrink', writes: [] };

  const file = textFileOf(index.bytes);
  if (file.lines.length > LARGEST_SHRUNK.lines || index.bytes.length > LARGEST_SHRUNK.bytes) {
    throw new Refusal(
      `${indexPath} has more than 10,000 lines or 2 MiB, which is too much to shorten for you. Nothing was changed. Restore an earlier version, or move entries to another file by hand.`,
    );
  }
  const topic = inspectTarget(context, topicBeside(indexPath));
  const topicName = path.basename(topic.path);
  const link = `[Older entries](${topicName})`;
  const all = partsOf(file.lines, path.dirname(indexPath));
  const pointer = all.find(({ start }) => file.lines[start]?.includes(link));
  const isFree = (part: Part): boolean => part.role === 'comment' && kind === 'auto';
  const parts = all.filter((part) => part !== pointer && !isFree(part));
  const pointerLine = pointer ? null : `- ${link} — earlier lines of this index; look here too`;
  const remainder = (moved: readonly Part[]): Uint8Array =>
    bytesOf(keptLines(file.lines, all, moved, pointerLine), file);

  const byAge = oldestFirst(context.history, indexPath, file.lines, parts);
  const moved = partsToMove(byAge, (some, most) => fits(remainder(some), kind, most));
  if (moved.length === 0) {
    return { kind: 'shrink', writes: [], notes: ['Only headings, standing rules and the newest entries are left.'] };
  }
  const lines = movedLines(file.lines, moved);
  const lineCount = moved
    .flatMap(({ start, end }) => file.lines.slice(start, end))
    .filter((line) => !isBlank(line)).length;
  return {
    kind: 'shrink',
    alwaysAsk: true,
    writes: [append(topic, [topic.bytes ? [] : TOPIC_TITLE, '', lines].flat(), file), rewrite(index, remainder(moved))],
    notes: [`Moved ${count(lineCount, 'line')} to ${topicName}.`],
    warnings: moved.some(({ role }) => role === 'standing')
      ? ['Moving the older entries does not make enough room, so some other text moves too.']
      : [],
  };
}

/** Measured as Claude Code reads it. */
function fits(bytes: Uint8Array, kind: 'auto' | 'agent', most: Size): boolean {
  const { limit, totalLines, charactersLeft } = cutIndex(bytes, kind);
  return !limit && totalLines <= most.lines && INDEX_CHARACTERS - charactersLeft <= most.characters;
}

/** The first name that is free, or that an earlier move made. */
function topicBeside(index: string, number = 1): string {
  const file = path.join(path.dirname(index), number === 1 ? 'older-entries.md' : `older-entries-${number}.md`);
  const usable = !statOrNull(file, { follow: false }) || readText(file)?.includes(TOPIC_TITLE);
  return usable ? file : topicBeside(index, number + 1);
}

function partsToMove(aged: readonly AgedPart[], leavesRoom: (moved: readonly Part[], most: Size) => boolean): Part[] {
  const byAge = aged.map(({ part }) => part);
  const entries = byAge.filter(({ role }) => role === 'entry');
  const older = entries.slice(0, -countOfNewest(aged));
  const standing = byAge.filter(({ role }) => role === 'standing' || role === 'comment');
  const headings = byAge.filter(({ role }) => role === 'heading');
  const withHeadings = (moved: readonly Part[]): Part[] => [...moved, ...surplusHeadings(headings, byAge, moved)];

  const enough = shortestStart(older, (some) => leavesRoom(withHeadings(some), ROOMY));
  if (leavesRoom(withHeadings(enough), NEARLY_FULL)) return withHeadings(enough);
  // A few long entries may be what fills the index. Then they go before any rule does.
  const newer = entries.slice(older.length);
  const rulesFit = leavesRoom(withHeadings([...older, ...newer.slice(0, -1)]), NEARLY_FULL);
  const order = rulesFit ? entries : [...older, ...standing, ...newer];
  return withHeadings(shortestStart(order, (some) => leavesRoom(withHeadings(some), NEARLY_FULL)));
}

/** What the latest write added counts whole, unless it would fill the index. A first version is no such write. */
function countOfNewest(aged: readonly AgedPart[]): number {
  const arrivals = aged.filter(({ part }) => part.role === 'entry').map(({ arrival }) => arrival);
  const latest = arrivals.filter((arrival) => arrival === arrivals.at(-1)).length;
  return arrivals.at(-1) !== 0 && latest <= LARGEST_WRITE_KEPT ? Math.max(latest, NEWEST_KEPT) : NEWEST_KEPT;
}

/** All of them if no fewer are enough. */
function shortestStart(parts: readonly Part[], isEnough: (some: readonly Part[]) => boolean): Part[] {
  let least = Math.max(0, parts.length - INDEX_LINES);
  let most = parts.length;
  while (least < most) {
    const middle = Math.floor((least + most) / 2);
    if (isEnough(parts.slice(0, middle))) most = middle;
    else least = middle + 1;
  }
  return parts.slice(0, most);
}

/** Headings stay when their entries go, until so many are empty that they crowd out entries. Dated ones go first. */
function surplusHeadings(headings: readonly Part[], all: readonly Part[], moved: readonly Part[]): Part[] {
  const gone = new Set(moved);
  const inUse = new Set(all.flatMap((part) => (part.role === 'heading' || gone.has(part) ? [] : part.headings)));
  return headings
    .filter(({ block }) => !inUse.has(block))
    .toSorted((a, b) => Number(a.date === null) - Number(b.date === null) || b.block.level - a.block.level)
    .slice(0, -MOST_EMPTY_HEADINGS);
}

/** The pointer stands below the title and the introduction, in no section. */
function keptLines(
  lines: readonly string[],
  all: readonly Part[],
  moved: readonly Part[],
  pointer: string | null,
): string[] {
  const gone = new Set(moved.flatMap(({ start, end }) => range(start, end)));
  const first = all.find(({ role, block }, i) => role === 'entry' || block.level > (i === 0 ? 1 : 0));
  const pointerAt = (first ?? all[0])?.block.start ?? 0;
  const kept: string[] = [];
  let followsGap = false;
  for (const [i, line] of lines.entries()) {
    if (pointer && i === pointerAt) kept.push(pointer, ...(first?.block.kind === 'list' ? [] : ['']));
    if (gone.has(i)) followsGap = true;
    else if (!(followsGap && isBlank(line) && isBlank(kept.at(-1) ?? ''))) kept.push(line);
    if (!gone.has(i) && !isBlank(line)) followsGap = false;
  }
  return kept;
}

/** In the index's order, each under its headings. */
function movedLines(lines: readonly string[], moved: readonly Part[]): string[] {
  const blockOfLine = new Map<number, Block>();
  for (const { start, end, lead, block, headings } of moved) {
    for (const heading of headings) for (const i of range(heading.start, heading.end)) blockOfLine.set(i, heading);
    for (const i of [...lead, ...range(start, end)]) blockOfLine.set(i, block);
  }
  const ordered = [...blockOfLine].toSorted(([a], [b]) => a - b);
  return ordered.flatMap(([i, block], position) => {
    const above = ordered[position - 1]?.[1] ?? block;
    const adjoins = above === block || (above.kind === 'heading' && above.end === block.start);
    return [...(adjoins ? [] : ['']), lines[i] ?? ''];
  });
}
