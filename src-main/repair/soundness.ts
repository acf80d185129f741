/** The last look before a write: what was closed must stay closed, and an import that loaded must still load. */
import { isMarkdown, isProjectList } from '../../src-shared/domain/stores.ts';
import { allBlocks, blocksOf, frontmatterLength } from '../../src-shared/text/blocks.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import { parseTree, parseWithComments } from '../../src-shared/text/json-tree.ts';
import { splitLines } from '../../src-shared/text/lines.ts';
import { mentionsIn } from '../claude/loading/imports.ts';
import { parseSpaces } from '../claude/spaces.ts';
import { Refusal } from '../system/refusal.ts';
import { areSameBytes } from './formats/merge-bytes.ts';
import type { Plan } from './plan.ts';
import type { Target } from './target.ts';

/** These put back bytes that the user chose, or have been checked against both of the texts that they merge. */
const CHECKED_KINDS = new Set(['restore', 'refresh', 'undo', 'revert', 'recover', 'guard', 'edit', 'set-up']);

export function refuseIfUnsound(plan: Plan): void {
  if (CHECKED_KINDS.has(plan.kind)) return;
  for (const { target, bytes } of plan.writes) if (target.bytes) refuseIfHarmed(target, bytes, []);
}

/** `sources` are the texts that the result was made from, beside what is on disk. A flaw that one of them had is no harm. */
export function refuseIfHarmed(
  target: Target,
  result: Uint8Array | null,
  sources: readonly (Uint8Array | null)[],
): void {
  const all = [target.bytes, ...sources].filter((bytes) => bytes !== null);
  if (!result || all.some((bytes) => areSameBytes(bytes, result))) return;
  const text = decode(result).text;
  const texts = all.map((bytes) => decode(bytes).text);
  const harm = harmIn(target, text, texts);
  if (!harm) return;
  throw new Refusal(
    `Cannot write ${target.path}, because ${harm}. Nothing was changed. Bring back single lines, or restore a whole version.`,
  );
}

/** What is broken in `text` and in none of `sources`, as words that follow “because”. */
export function harmIn(target: Target, text: string, sources: readonly string[]): string | null {
  return isMarkdown(target) ? harmToMarkdown(text, sources) : harmToJson(target, text, sources);
}

function harmToJson(target: Target, text: string, sources: readonly string[]): string | null {
  const isSound = isProjectList(target) ? parseSpaces(text) !== null : staysJson(text, sources);
  return isSound ? null : 'the result would not be valid JSON';
}

function staysJson(text: string, sources: readonly string[]): boolean {
  const isJson = (each: string): boolean => (parseTree(each) ?? parseWithComments(each)) !== null;
  return text === '' || isJson(text) || !sources.some(isJson);
}

function harmToMarkdown(text: string, sources: readonly string[]): string | null {
  if (leavesBlockOpen(text) && !sources.some(leavesBlockOpen)) return 'a code block or a comment would be left open';
  if (leavesFrontmatterOpen(text) && !sources.some(leavesFrontmatterOpen))
    return 'the settings at its top (frontmatter) would be left open';
  const lines = new Set(splitLines(text));
  const loaded = importsOf(text);
  for (const source of sources) {
    const stopped = [...importsOf(source).difference(loaded)];
    // An import that was taken out is no harm. One that stands there still, but as code, is.
    const isStillThere = (name: string): boolean =>
      splitLines(source).some((line) => lines.has(line) && line.includes(`@${name}`) && importsOf(line).has(name));
    const isAsBefore = (name: string): boolean =>
      sources.some((other) => other.includes(`@${name}`) && !importsOf(other).has(name));
    const harmed = stopped.find((name) => isStillThere(name) && !isAsBefore(name));
    if (harmed !== undefined) return `its import of ${harmed} would no longer load`;
  }
  return null;
}

function leavesBlockOpen(text: string): boolean {
  return allBlocks(blocksOf(splitLines(text))).some((block) => block.isOpen);
}

function leavesFrontmatterOpen(text: string): boolean {
  const lines = splitLines(text);
  return lines[0] === '---' && /^[\w-]+:/.test(lines[1] ?? '') && frontmatterLength(lines) === 0;
}

function importsOf(text: string): Set<string> {
  return text.includes('@') ? mentionsIn(text) : new Set();
}
