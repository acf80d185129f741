/** The line by which an index lists a note, in the form that Claude Code writes. */
import path from 'node:path';
import { frontmatterLength } from '../../../src-shared/text/blocks.ts';
import { plainLine } from '../../../src-shared/wording/phrases.ts';
import { findSecrets } from '../../secrets/secrets.ts';
import { hrefOf } from './links.ts';

const LONGEST_HOOK = 120;

export function fieldOf(lines: readonly string[], name: string): string | null {
  const line = lines.slice(0, frontmatterLength(lines)).find((each) => each.startsWith(`${name}:`));
  const value = line
    ?.slice(name.length + 1)
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2');
  return value && !/^[>|][+-]?$/.test(value) ? value : null;
}

export function entryFor(folder: string, note: string, lines: readonly string[]): string {
  const body = lines.slice(frontmatterLength(lines));
  const summary = fieldOf(lines, 'description') ?? body.find((line) => /^[^#`<]/.test(line.trim())) ?? '';
  const title = plainLine(fieldOf(lines, 'name') ?? path.basename(note, '.md')).replace(/[[\]`]/g, '');
  const words = plainLine(findSecrets(summary).length ? '' : summary).replace(/^[\s*+>-]+|\]\([^()]*\)|[[\]`]/g, '');
  const hook = words.length > LONGEST_HOOK ? `${words.slice(0, LONGEST_HOOK).toWellFormed()}…` : words.trim();
  return `- [${title}](${hrefOf(folder, note)})${hook && ` — ${hook}`}`;
}
