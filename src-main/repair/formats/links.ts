/** The links of an index or a note, found line by line so that they can be changed in place. */
import path from 'node:path';
import { blockOfEachLine } from '../../../src-shared/text/blocks.ts';
import type { Block } from '../../../src-shared/text/blocks.ts';
import { normalize } from '../../../src-shared/text/normalize.ts';

/** A bracket after an odd number of backslashes is only a bracket. */
const LINK =
  /(?<!(?<!\\)\\(?:\\\\){0,20})\[((?:[^[\]]|\[[^[\]]{0,200}\]){0,500})\]\(((?:[^()]|\([^()]{0,200}\)){1,500})\)/g;

const QUOTE_MARKER = /^(?:\s|[-*+] |\d+[.)] )*> ?/;

export interface Link {
  /** Where the whole link stands in its line. */
  readonly start: number;
  readonly end: number;
  readonly title: string;
  readonly fragment: string;
  /** What it may mean, as absolute paths in NFC: a `%` or a `#` can be part of a name. The likeliest first. */
  readonly targets: readonly string[];
}

/** The same lines, with spaces in place of code and comments. */
export function proseOf(lines: readonly string[]): string[] {
  const blank = (text: string): string => ' '.repeat(text.length);
  const blocks = blockOfEachLine(lines);
  const quotes = new Set(blocks.filter((block) => block?.kind === 'quote'));
  const quoted = new Set([...quotes].flatMap((quote) => (quote ? codeInQuote(lines, quote) : [])));
  return lines.map((line, i) => {
    const kind = blocks[i]?.kind;
    if (kind === 'fence' || quoted.has(i)) return blank(line);
    const uncommented = kind === 'comment' ? line.replace(/^.*?(?:-->|$)/s, blank) : line;
    return uncommented.replace(/(`{1,3}).{1,1000}?\1|<!--.{0,1000}?-->/g, blank);
  });
}

/** The places of its fenced lines. A quote is one block, so what it holds is parsed on its own. */
function codeInQuote(lines: readonly string[], { start, end }: Block): number[] {
  const inside = lines.slice(start, end).map((line) => line.replace(QUOTE_MARKER, ''));
  if (!inside.some((line) => /```|~~~/.test(line))) return [];
  return blockOfEachLine(inside).flatMap((block, i) => (block?.kind === 'fence' ? start + i : []));
}

/** For each line, its links to files; `folder` is that of the file that holds them. */
export function linksIn(lines: readonly string[], folder: string): Link[][] {
  if (!lines.some((line) => line.includes(']('))) return lines.map(() => []);
  return proseOf(lines).map((prose, i) =>
    Array.from(prose.includes('](') ? prose.matchAll(LINK) : []).flatMap((found) => {
      const [whole, title = '', inside = ''] = found;
      const written = inside
        .trim()
        .replace(/\s(?:"[^"]*"|'[^']*')$/, '')
        .trim()
        .replace(/^<(.*)>$/, '$1');
      if (/^(?:[a-z][a-z0-9+.-]+:|\/\/|www\.|[#~])/i.test(written)) return [];
      const bare = written.replace(/#.*/, '');
      const names = [decoded(bare), bare, written, bare.replace(/\\([ ()_])/g, '$1'), bare.replaceAll('\\', '/')];
      return {
        start: found.index,
        end: found.index + whole.length,
        title: lines[i]?.slice(found.index + 1, found.index + 1 + title.length) ?? title,
        fragment: written.slice(bare.length),
        targets: [...new Set(names.map((name) => normalize(path.resolve(folder, name))))],
      };
    }),
  );
}

/** For each line, the paths that it links to, and the Markdown files that it only names. */
export function pathsIn(lines: readonly string[], folder: string): string[][] {
  const links = linksIn(lines, folder);
  return lines.map((line, i) => {
    const words = line.includes('.md') ? line.split(/[\s`*"'<>()[\]|,;:@#]+/) : [];
    const named = words.flatMap((word) => /^.{1,300}\.md(?=[.!?]?$)/.exec(word)?.[0] ?? []);
    const linked = links[i]?.flatMap((link) => link.targets) ?? [];
    return [...linked, ...named.map((name) => normalize(path.resolve(folder, name)))];
  });
}

/** Whether the line is an index entry for this link, rather than a sentence that holds it. */
export function isEntryFor(line: string, link: Link): boolean {
  return /^\s*(?:[-*+]|\d+[.)])\s+\**$/.test(line.slice(0, link.start));
}

export function replaceLinks(line: string, links: readonly Link[], replacement: (link: Link) => string | null): string {
  return links.reduceRight((text, link) => {
    const next = replacement(link);
    return next === null ? text : text.slice(0, link.start) + next + text.slice(link.end);
  }, line);
}

export function hrefOf(folder: string, file: string): string {
  const relative = path.relative(folder, file).replaceAll(path.sep, '/');
  return relative.replace(/[\0- %#:()<>]/g, (char) => `%${char.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

function decoded(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}
