/** Makes room in an index by moving its oldest entries, which are at the top, to a topic file that it links to. */
import path from 'node:path';
import { count } from '../../src-shared/phrases.ts';
import { frontmatterLength } from '../../src-shared/text/blocks.ts';
import { readText, statOrNull } from '../files.ts';
import { Refusal } from '../refusal.ts';
import type { Plan, Workshop } from './plan.ts';
import { inspectTarget } from './target.ts';
import { append, bytesOf, rewrite, textFileOf } from './text-file.ts';

/** The size that Claude Code itself asks for when an index nears its limits. */
const ROOMY = { lines: 140, units: 17_000 };
const LONGEST_OPENING = { lines: 12, units: 2000 };
const TOPIC_TITLE = '# Older entries of the memory index';
const LIST_ITEM = /^(?:[-*+]|\d+[.)])\s/;

type Block = readonly string[];

export function planShrinkIndex(workshop: Workshop, indexPath: string): Plan {
  const index = inspectTarget(workshop, indexPath);
  if (!index.bytes) throw new Refusal(`${indexPath} is gone, so there is nothing to shorten.`);
  const file = textFileOf(index.bytes);
  const frontmatter = file.lines.slice(0, frontmatterLength(file.lines));
  const counted = index.store === 'agent-memory' ? frontmatter : [];
  const body = file.lines.slice(frontmatter.length);
  if (fits([...counted, ...body], ROOMY)) return { kind: 'shrink', writes: [] };

  const topic = inspectTarget(workshop, topicBeside(indexPath));
  const link = `](${path.basename(topic.path)})`;
  const isPointer = (block: Block): boolean => block.length === 1 && block.join().includes(`[Older entries${link}`);
  const all = blocksOf(body);
  const pointer = all.find(isPointer) ?? [`- [Older entries${link} — earlier lines of this index; look here too`];
  const blocks = all.filter((block) => block !== pointer);
  const start = openingLength(blocks);
  const keptFrom = (end: number): string[] => {
    const rest = blocks.slice(end);
    const headings = headingsOver(blocks.slice(start, end), rest[0]).flatMap((heading) => [heading, '']);
    const gap = headings.length > 0 || (rest[0] && !LIST_ITEM.test(rest[0][0] ?? '')) ? [''] : [];
    return [...blocks.slice(0, start).flat(), ...pointer, ...gap, ...headings, ...rest.flat()];
  };

  let end = Math.max(start, blocks.length - ROOMY.lines);
  while (end < blocks.length && (isBlank(blocks[end]) || !fits([...counted, ...keptFrom(end)], ROOMY))) end++;
  // A heading with nothing below it is not worth moving: it is repeated over the entries that stay.
  const last = blocks.slice(0, end).findLastIndex((block) => !isBlank(block) && !levelOf(block));
  const staying = new Set(keptFrom(end));
  const isNeeded = (block: Block, i: number): boolean => start + i <= last || !block.every((line) => staying.has(line));
  const moved = blocks.slice(start, end).filter(isNeeded).flat();
  if (moved.length === 0) return { kind: 'shrink', writes: [] };
  return {
    kind: 'shrink',
    writes: [
      append(topic, [...(topic.bytes ? [] : [TOPIC_TITLE]), '', ...moved], file),
      rewrite(index, bytesOf([...frontmatter, ...keptFrom(end)], file)),
    ],
    notes: [`Moved ${count(moved.filter(Boolean).length, 'line')} to ${path.basename(topic.path)}.`],
  };
}

function fits(lines: readonly string[], most: typeof ROOMY): boolean {
  return lines.length <= most.lines && lines.join('\r\n').length <= most.units;
}

/** The first name that is free, or that an earlier move made. */
function topicBeside(index: string, number = 1): string {
  const file = path.join(path.dirname(index), number === 1 ? 'older-entries.md' : `older-entries-${number}.md`);
  const usable = !statOrNull(file, { follow: false }) || readText(file)?.includes(TOPIC_TITLE);
  return usable ? file : topicBeside(index, number + 1);
}

/** Lines that must stay together: an entry with what is indented below it, a code fence, a comment, a table. */
function blocksOf(lines: readonly string[]): Block[] {
  const blocks: string[][] = [];
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i] ?? '';
    const fence = /^\s*(`{3,}|~{3,})[^`]*$/.exec(line)?.[1];
    const closer = fence ?? (/^\s*<!--/.test(line) && !line.includes('-->') ? '-->' : null);
    const end = closer ? lines.findIndex((each, j) => j > i && each.includes(closer)) : i;
    const taken = lines.slice(i, Math.max(i, end) + 1);
    const last = blocks.at(-1);
    const continues = /^\s+\S/.test(line) || (line.startsWith('|') && last?.[0]?.startsWith('|'));
    if (last && continues && !isBlank(last) && !levelOf(last) && last.length < ROOMY.lines / 4) last.push(...taken);
    else blocks.push(taken);
    i += taken.length - 1;
  }
  return blocks;
}

/** A title and a short introduction stay at the top. */
function openingLength(blocks: readonly Block[]): number {
  const first = blocks.findIndex((block, i) => LIST_ITEM.test(block[0] ?? '') || levelOf(block) > (i === 0 ? 1 : 0));
  if (first >= 0 && fits(blocks.slice(0, first).flat(), LONGEST_OPENING)) return first;
  if (levelOf(blocks[0]) !== 1 || !fits(blocks[0] ?? [], LONGEST_OPENING)) return 0;
  return isBlank(blocks[1]) ? 2 : 1;
}

/** The headings among `before` that `next` is still under, outermost first. */
function headingsOver(before: readonly Block[], next: Block | undefined): string[] {
  const headings: string[] = [];
  let below = next ? levelOf(next) || Infinity : 0;
  for (const block of before.toReversed()) {
    const level = levelOf(block);
    if (level === 0 || level >= below) continue;
    headings.unshift(...block);
    below = level;
  }
  return headings;
}

function levelOf(block: Block | undefined): number {
  return /^(#{1,6})\s/.exec(block?.[0] ?? '')?.[1]?.length ?? 0;
}

function isBlank(block: Block | undefined): boolean {
  return block?.[0]?.trim() === '';
}
