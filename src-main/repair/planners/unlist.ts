/** Takes notes out of their index. */
import path from 'node:path';
import { allBlocks, blockOfEachLine, blocksOf } from '../../../src-shared/text/blocks.ts';
import { splitLines } from '../../../src-shared/text/lines.ts';
import { normalize } from '../../../src-shared/text/normalize.ts';
import { INDEX_NAME } from '../../claude/memory-index.ts';
import type { RepairContext } from '../context.ts';
import { editableText, withEditedText } from '../formats/edited-text.ts';
import { linksIn, pathsIn, replaceLinks } from '../formats/links.ts';
import { rewrite } from '../formats/text-file.ts';
import type { PlannedWrite } from '../plan.ts';
import { inspectTarget } from '../target.ts';
import { range } from './index-parts.ts';
import { indexFolderOf } from './relist.ts';

/** A bullet or a table's edge, and then at once a link or a file's name. */
const ENTRY = /^\s*(?:[-*+]\s|\d+[.)]\s|\|)[\s*_`]*(?:\[|[^\s`*]+\.md\b)/;

/** One write for each index that lists any of these notes, which are given by their paths. */
export function unlistingWrites(context: RepairContext, notes: readonly string[]): PlannedWrite[] {
  const byFolder = Map.groupBy(notes, (note) => indexFolderOf(context.history, note));
  return [...byFolder].flatMap(([folder, group]) => {
    if (!folder) return [];
    const target = inspectTarget(context, path.join(folder, INDEX_NAME));
    const lines = splitLines(editableText(target.bytes));
    const text = withoutEntries(lines, folder, group).join('\n');
    return text === lines.join('\n') ? [] : rewrite(target, withEditedText(target.bytes, text && `${text}\n`));
  });
}

/** An entry goes, with what is written below it. A line that also names another file loses only the link. */
export function withoutEntries(lines: readonly string[], folder: string, notes: readonly string[]): string[] {
  const gone = new Set(notes.map((note) => normalize(note)));
  const links = linksIn(lines, folder);
  const paths = pathsIn(lines, folder);
  const blocks = blockOfEachLine(lines);
  const items = allBlocks(blocksOf(lines)).filter(({ kind }) => kind === 'item');
  const itemEnds = new Map(items.map(({ start, end }) => [start, end]));
  const isCode = (i: number): boolean => ['fence', 'indented-code', 'comment'].includes(blocks[i]?.kind ?? '');
  const deadLinks = links.map((all) => all.filter(({ targets }) => targets.some((target) => gone.has(target))));

  const namesAnother = (i: number): boolean =>
    links[i]?.length ? links[i].length !== deadLinks[i]?.length : (paths[i] ?? []).some((each) => !gone.has(each));
  const removed = new Set<number>();
  for (const [i, line] of lines.entries()) {
    if (isCode(i) || !ENTRY.test(line) || !paths[i]?.some((each) => gone.has(each))) continue;
    const entry = range(i, itemEnds.get(i) ?? i + 1);
    if (!entry.some(namesAnother)) for (const place of entry) removed.add(place);
  }
  return lines.flatMap((line, i) => {
    if (removed.has(i)) return [];
    return isCode(i) ? line : replaceLinks(line, deadLinks[i] ?? [], (link) => link.title);
  });
}
