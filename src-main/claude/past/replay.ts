/** The text that an edit left. A transcript has only the change: as two strings, and as a patch with spaces for tabs. */
import { frontmatterLength } from '../../../src-shared/text/blocks.ts';
import { asList, asObject } from '../../system/json.ts';

export interface Replacement {
  readonly from: string;
  readonly to: string;
  readonly all: boolean;
}

export interface Replayed {
  readonly text: string;
  /** The strings and the patch lead to the same text. */
  readonly confirmed: boolean;
}

/** With their ends. */
function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function asInPatch(text: string): string {
  return text.replace(/(?<=^|\n)\t+/g, (tabs) => '  '.repeat(tabs.length));
}

/** A changed line most likely kept the tabs of the one that it replaced. */
function indentedLike(removed: string, added: string): string {
  const tabs = /^\t*/.exec(removed)?.[0] ?? '';
  return added.startsWith(asInPatch(tabs)) ? tabs + added.slice(asInPatch(tabs).length) : added;
}

/** Null if the patch was made for another text. */
export function patched(text: string, patch: unknown, direction: 'forward' | 'back'): string | null {
  const source = linesOf(text);
  const addedSign = direction === 'forward' ? '+' : '-';
  let result = '';
  let lastRemoved = '';
  let next = 0;
  for (const hunk of asList(patch).map(asObject)) {
    const firstLine = direction === 'forward' ? hunk?.oldStart : hunk?.newStart;
    if (typeof firstLine !== 'number') return null;
    const start = Math.max(0, firstLine - 1);
    if (start < next || start > source.length) return null;
    result += source.slice(next, start).join('');
    next = start;
    const lines = asList(hunk?.lines).filter((line) => typeof line === 'string');
    for (const [index, line] of lines.entries()) {
      // "\ No newline at end of file" speaks of the line before it.
      if (line.startsWith('\\')) continue;
      const content = line.slice(1) + (lines[index + 1]?.startsWith('\\') ? '' : '\n');
      if (line.startsWith(addedSign)) {
        result += indentedLike(lastRemoved, content);
        continue;
      }
      const found = source[next++];
      if (found === undefined || asInPatch(found) !== asInPatch(content)) return null;
      if (line.startsWith(' ')) result += found;
      lastRemoved = line.startsWith(' ') ? '' : found;
    }
  }
  return result + source.slice(next).join('');
}

function replaced(text: string, { from, to, all }: Replacement): string | null {
  if (from === '') return text.trim() === '' ? to : null;
  if (!text.includes(from)) return null;
  // Claude Code removes the line end along with text that is replaced by nothing.
  const target = to === '' && !from.endsWith('\n') && text.includes(`${from}\n`) ? `${from}\n` : from;
  return all ? text.replaceAll(target, () => to) : text.replace(target, () => to);
}

/** Claude Code stamps a note's frontmatter within the same write, which only the patch shows. */
function withFrontmatterOf(stamped: string, text: string): string {
  const stampedLines = linesOf(stamped);
  const lines = linesOf(text);
  const frontmatter = stampedLines.slice(0, frontmatterLength(stampedLines)).join('');
  const body = lines.slice(frontmatterLength(lines)).join('');
  if (!frontmatter) return text;
  const blankLines = /^\n*/.exec(stamped.slice(frontmatter.length))?.[0] ?? '';
  return frontmatter + body.replace(/^\n*/, blankLines);
}

/** Null if the edit does not fit `before`. A subagent's edit has no patch. */
export function replay(before: string, replacement: Replacement | null, patch: unknown): Replayed | null {
  const byString = replacement && replaced(before, replacement);
  if (asList(patch).length === 0) return byString === null ? null : { text: byString, confirmed: false };
  const byPatch = patched(before, patch, 'forward');
  if (byPatch === null) return null;
  const candidates = byString === null ? [] : [byString, withFrontmatterOf(byPatch, byString)];
  const agreed = candidates.find((text) => asInPatch(text) === asInPatch(byPatch));
  return { text: agreed ?? byPatch, confirmed: agreed !== undefined };
}
