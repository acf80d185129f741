/** Changes the links to one note wherever they stand in a text, but not in code. */
import path from 'node:path';
import { WIKI_LINK } from '../../../src-shared/domain/memory.ts';
import { blockOfEachLine } from '../../../src-shared/text/blocks.ts';
import { slugOf } from '../../../src-shared/text/names.ts';
import { normalize } from '../../../src-shared/text/normalize.ts';
import { hrefOf, linksIn, proseOf } from './links.ts';
import type { Link } from './links.ts';

const FILE_NAME = /(?<![^\s*"'<([|,;:@])[^\s`*"'<>()[\]|,;:@#]{1,300}\.md(?![\p{L}\p{N}_-]|\.\w)/gu;

export interface NoteMove {
  readonly from: string;
  /** Null if the note goes. Its links then become plain words. */
  readonly to: string | null;
  /** The slugs by which a `[[name]]` in this text means the note. */
  readonly slugs: ReadonlySet<string>;
}

interface Change {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** `folder` is that of the file that holds the lines. */
export function withLinksMoved(lines: readonly string[], folder: string, move: NoteMove): string[] {
  const blocks = blockOfEachLine(lines);
  const links = linksIn(lines, folder);
  const prose = proseOf(lines);
  return lines.map((line, i) => {
    if (blocks[i]?.kind === 'indented-code') return line;
    const linked = (links[i] ?? []).flatMap((link) => changedLink(line, link, folder, move));
    const wiki = changedWikiLinks(prose[i] ?? '', move);
    const taken = [...(links[i] ?? []), ...wiki];
    const named = changedNames(prose[i] ?? '', folder, move).filter(
      (name) => !taken.some(({ start, end }) => start <= name.start && name.start < end),
    );
    return [...linked, ...wiki, ...named]
      .toSorted((a, b) => b.start - a.start)
      .reduce((rest, { start, end, text }) => rest.slice(0, start) + text + rest.slice(end), line);
  });
}

function changedLink(line: string, link: Link, folder: string, { from, to }: NoteMove): Change[] {
  if (!link.targets.includes(normalize(from))) return [];
  if (to === null) return [{ ...link, text: link.title }];
  const title = link.title === path.basename(from) ? path.basename(to) : link.title;
  const tooltip = /\s(?:"[^"]*"|'[^']*')(?=\s*\)$)/.exec(line.slice(link.start, link.end))?.[0] ?? '';
  return [{ ...link, text: `[${title}](${hrefOf(folder, to)}${link.fragment}${tooltip})` }];
}

function changedWikiLinks(prose: string, { to, slugs }: NoteMove): Change[] {
  return Array.from(prose.matchAll(WIKI_LINK)).flatMap(({ 0: whole, 1: target = '', 2: label, index }) => {
    const name = target.replace(/#.*/, '');
    if (!slugs.has(slugOf(name))) return [];
    if (to === null) return { start: index, end: index + whole.length, text: label ?? name };
    const start = index + '[['.length;
    return { start, end: start + name.length, text: path.basename(to, name.endsWith('.md') ? '' : '.md') };
  });
}

/** A file that is named in plain words, imported, or given in a link's definition. */
function changedNames(prose: string, folder: string, { from, to }: NoteMove): Change[] {
  if (to === null || !prose.includes('.md')) return [];
  return Array.from(prose.matchAll(FILE_NAME)).flatMap(({ 0: name, index }) => {
    if (normalize(path.resolve(folder, name)) !== normalize(from)) return [];
    const isDefinition = /^ {0,3}\[[^\]]+\]: *$/.test(prose.slice(0, index));
    const isImport = prose[index - 1] === '@';
    const base = isImport ? path.basename(to).replaceAll(' ', '\\ ') : path.basename(to);
    const text = isDefinition ? hrefOf(folder, to) : name.replace(/[^\\/]+$/, () => base);
    return { start: index, end: index + name.length, text };
  });
}
