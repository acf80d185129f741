/** Changes the links to one note wherever they stand in a text, but not in code. */
import path from 'node:path';
import { WIKI_LINK } from '../../../src-shared/domain/memory.ts';
import { blockOfEachLine } from '../../../src-shared/text/blocks.ts';
import { slugOf } from '../../../src-shared/text/names.ts';
import { normalize } from '../../../src-shared/text/normalize.ts';
import { hrefOf, linksIn, proseOf } from './links.ts';
import type { Link } from './links.ts';

const NAME_START = /(?<![^\s*"'<([|,;:@])/.source;
const NAME_PART = /[^\s`*"'<>()[\]|,;:@#]/.source;
const NAME_END = /(?![\p{L}\p{N}_-]|\.\w)/u.source;
const DEFINITION = /^( {0,3}\[(?!\^)([^\]]+)\]: *)(<[^>]*>|\S+)(?=\s*$|\s+["'(])/;
/** `[words][label]`, `[label][]` or `[label]`. */
const REFERENCE = /(?<![[\\])\[([^[\]]{1,500})\](?:\[([^[\]]{0,500})\]|(?![(\]]))/g;

export interface NoteMove {
  readonly from: string;
  /** Null if the note goes. Its links then become plain words. */
  readonly to: string | null;
  /** The slugs by which a `[[name]]` in this text means the note. */
  readonly slugs: ReadonlySet<string>;
  /** The notes nearby. A name such as “VAT rules.md” ends in that of “rules.md”, and does not mean it. */
  readonly others?: readonly string[];
}

/** The address in a line such as `[label]: note.md`. */
interface Definition extends Pick<Link, 'start' | 'end' | 'fragment'> {
  readonly label: string;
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
  const isCode = (i: number): boolean => blocks[i]?.kind === 'indented-code';
  const definitions = prose.map((line, i) => (isCode(i) ? null : definitionOf(line, folder, move.from)));
  const deadLabels = new Set(move.to === null ? definitions.flatMap((each) => each?.label ?? []) : []);
  const fileName = fileNamePattern(move.from);
  return lines.flatMap((line, i) => {
    if (isCode(i)) return line;
    const definition = definitions[i];
    if (definition) {
      const { start, end, fragment } = definition;
      return move.to === null ? [] : line.slice(0, start) + hrefOf(folder, move.to) + fragment + line.slice(end);
    }
    const linked = (links[i] ?? []).flatMap((link) => changedLink(line, link, folder, move));
    const wiki = changedWikiLinks(prose[i] ?? '', folder, move);
    const taken = [...(links[i] ?? []), ...wiki];
    const named = [
      ...changedNames(prose[i] ?? '', fileName, folder, move),
      ...deadReferences(line, prose[i] ?? '', deadLabels),
    ].filter((name) => !taken.some(({ start, end }) => start < name.end && name.start < end));
    return [...linked, ...wiki, ...named]
      .toSorted((a, b) => b.start - a.start)
      .reduce((rest, { start, end, text }) => rest.slice(0, start) + text + rest.slice(end), line);
  });
}

/** An index may list a note by its name in backticks, which anywhere else is left as code. */
export function withQuotedNameMoved(lines: readonly string[], folder: string, from: string, to: string): string[] {
  const quoted = (file: string): string => `\`${path.relative(folder, file).replaceAll(path.sep, '/')}\``;
  const blocks = blockOfEachLine(lines);
  return lines.map((line, i) =>
    ['fence', 'indented-code'].includes(blocks[i]?.kind ?? '') ? line : line.replaceAll(quoted(from), () => quoted(to)),
  );
}

function definitionOf(prose: string, folder: string, note: string): Definition | null {
  const [whole, before = '', label = '', address = ''] = DEFINITION.exec(prose) ?? [];
  const link = whole === undefined ? undefined : linksIn([`[](${address})`], folder)[0]?.[0];
  if (!link?.targets.includes(normalize(note))) return null;
  const start = before.length;
  return { label: label.toLowerCase(), start, end: start + address.length, fragment: link.fragment };
}

function deadReferences(line: string, prose: string, labels: ReadonlySet<string>): Change[] {
  if (labels.size === 0) return [];
  return Array.from(prose.matchAll(REFERENCE)).flatMap(({ 0: whole, 1: words = '', 2: label, index }) => {
    if (!labels.has((label || words).toLowerCase())) return [];
    return { start: index, end: index + whole.length, text: line.slice(index + 1, index + 1 + words.length) };
  });
}

function changedLink(line: string, link: Link, folder: string, { from, to }: NoteMove): Change[] {
  if (!link.targets.includes(normalize(from))) return [];
  if (to === null) return [{ ...link, text: link.title }];
  const isFileName = link.title.replaceAll('`', '') === path.basename(from);
  const title = isFileName ? link.title.replace(path.basename(from), () => path.basename(to)) : link.title;
  const tooltip = /\s(?:"[^"]*"|'[^']*')(?=\s*\)$)/.exec(line.slice(link.start, link.end))?.[0] ?? '';
  return [{ ...link, text: `[${title}](${hrefOf(folder, to)}${link.fragment}${tooltip})` }];
}

function changedWikiLinks(prose: string, folder: string, { from, to, slugs }: NoteMove): Change[] {
  return Array.from(prose.matchAll(WIKI_LINK)).flatMap(({ 0: whole, 1: target = '', 2: label, index }) => {
    if (isEscaped(prose, index)) return [];
    const name = target.replace(/#.*/, '');
    const isPath = name.includes('/') && path.resolve(folder, name.replace(/(?:\.md)?$/, '.md')) === from;
    if (!isPath && !slugs.has(slugOf(name))) return [];
    const isEmbedded = prose[index - 1] === '!' && !/\S/.test(prose[index - 2] ?? '');
    if (to === null) return { start: isEmbedded ? index - 1 : index, end: index + whole.length, text: label ?? name };
    const start = index + '[['.length;
    const folders = isPath ? name.slice(0, name.lastIndexOf('/') + 1) : '';
    return { start, end: start + name.length, text: folders + path.basename(to, name.endsWith('.md') ? '' : '.md') };
  });
}

function isEscaped(prose: string, place: number): boolean {
  let backslashes = 0;
  while (prose[place - backslashes - 1] === '\\') backslashes++;
  return backslashes % 2 === 1;
}

/** Any Markdown file's name without spaces, and this note's even with them. */
function fileNamePattern(note: string): RegExp {
  const own = path
    .basename(note)
    .replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
    .replaceAll(' ', '\\\\? ');
  return new RegExp(`${NAME_START}(?:(?:${NAME_PART}{0,300}/)?${own}|${NAME_PART}{1,300}\\.md)${NAME_END}`, 'gu');
}

/** A file that is named in plain words, or imported. */
function changedNames(prose: string, fileName: RegExp, folder: string, { from, to, others = [] }: NoteMove): Change[] {
  if (to === null || !prose.includes('.md')) return [];
  const longer = others
    .map((other) => normalize(path.basename(other)))
    .filter((name) => name.endsWith(` ${normalize(path.basename(from))}`));
  return Array.from(prose.matchAll(fileName)).flatMap(({ 0: written, index }) => {
    const name = written.replaceAll('\\ ', ' ');
    if (normalize(path.resolve(folder, name)) !== normalize(from)) return [];
    const upToHere = normalize(prose.slice(0, index + written.length)).replaceAll('\\ ', ' ');
    if (longer.some((other) => upToHere.endsWith(other))) return [];
    if (prose.endsWith('](', index) && isEscaped(prose, prose.lastIndexOf('[', index))) return [];
    const isImport = prose[index - 1] === '@';
    const base = isImport ? path.basename(to).replaceAll(' ', '\\ ') : path.basename(to);
    return { start: index, end: index + written.length, text: name.replace(/[^\\/]+$/, () => base) };
  });
}
