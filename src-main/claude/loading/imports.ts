/** The `@path` imports of an instruction file. */
import path from 'node:path';
import { Lexer } from 'marked';
import type { Token } from 'marked';
import { isFolder, realPathOf } from '../../system/files.ts';
import { withCapitalDrive } from '../../system/paths.ts';
import { inTime, isComment, splitFrontmatter, withoutSpans } from './markdown.ts';

const MOST_IMPORTS = 2000;
const MENTION = /(?:^|\s)@((?:[^\s\\]|\\ ){1,4096})/g;
const PATH_START = /^(?:~\/|\/.|[\w.-])/;
const CLOSING_MARKS = /[.,;:!?)\]}]{1,16}$/;

/** Extensions of the files that Claude Code will import; a file without one is imported too. */
const TEXT_TYPES = new Set(
  `md txt text json yaml yml toml xml csv html htm css scss sass less js ts tsx jsx mjs cjs mts cts py pyi pyw rb erb
  rake go rs java kt kts scala c cpp cc cxx h hpp hxx cs swift sh bash zsh fish ps1 bat cmd env ini cfg conf config
  properties sql graphql gql proto vue svelte astro ejs hbs pug jade php pl pm lua r dart ex exs erl hrl clj cljs cljc
  edn hs lhs elm ml mli f f90 f95 for cmake make makefile gradle sbt rst adoc asciidoc org tex latex lock log diff
  patch`.split(/\s+/),
);

export interface Import {
  readonly path: string;
  /** As it stands after the `@`. */
  readonly written: string;
}

export function isTextType(file: string): boolean {
  const type = path.extname(file).slice(1).toLowerCase();
  return !type || TEXT_TYPES.has(type);
}

function* proseOf(tokens: readonly Token[]): Generator<string> {
  for (const token of tokens) {
    if (token.type === 'html' && isComment(token.raw)) yield withoutSpans(token.raw);
    if (token.type === 'text') yield token.text as string;
    if ('tokens' in token && token.tokens) yield* proseOf(token.tokens);
    if (token.type === 'list') yield* proseOf(token.items as Token[]);
  }
}

export function mentionsIn(body: string): Set<string> {
  const mentions = new Set<string>();
  for (const prose of inTime(() => [...proseOf(new Lexer({ gfm: false }).lex(body))]) ?? [body]) {
    for (const [, mention = ''] of prose.matchAll(MENTION)) {
      const written = mention.replace(/#.*/, '').replaceAll('\\ ', ' ');
      if (PATH_START.test(written) && !written.includes('\0')) mentions.add(written);
      if (mentions.size >= MOST_IMPORTS) return mentions;
    }
  }
  return mentions;
}

export function importsIn(text: string, file: string, home: string): Import[] {
  if (!text.includes('@')) return [];
  const folder = path.dirname(realPathOf(file));
  return Array.from(mentionsIn(splitFrontmatter(text).body), (mention) => {
    // The marks that close a sentence are dropped only after .md.
    const written = /\.md$/i.test(withoutClosingMarks(mention)) ? withoutClosingMarks(mention) : mention;
    return {
      written,
      path: written.startsWith('~/')
        ? path.join(home, written.slice(2))
        : withCapitalDrive(path.resolve(folder, written)),
    };
  });
}

export function withoutClosingMarks(mention: string): string {
  return mention.replace(CLOSING_MARKS, '');
}

/** The absolute paths that the text names, whether or not they exist. */
export function importsOf(text: string, file: string, home: string): string[] {
  return [...new Set(importsIn(text, file, home).map((each) => each.path))];
}

/** Whether a mention that leads nowhere was meant as a file, unlike `@alice`, `@scope/package` or `@app.route`. */
export function looksLikeFile({ written, path: target }: Import): boolean {
  if (/[(@*{<]/.test(written)) return false;
  if (/\.(?:md|txt)$/i.test(written)) return !written.startsWith('/') || written.lastIndexOf('/') > 0;
  if (/^(?:~|\.\.?)\/./.test(written)) return true;
  const isTyped = path.extname(written) !== '' && isTextType(written);
  return isTyped && /.\//.test(written) && isFolder(path.dirname(target));
}
