/** What the timeline shows of a change without opening either version. */
import { createHash } from 'node:crypto';
import { decode } from '../../src-shared/text/encoding.ts';
import { docFrom, splitLines, toLine, without } from '../../src-shared/text/lines.ts';
import type { Doc } from '../../src-shared/text/lines.ts';
import { maskSecrets } from '../secrets/secrets.ts';
import type { NewVersion } from './versions.ts';

/** Taking a larger text apart would hold up every other file's versions for seconds. */
export const LARGEST_SUMMARISED = 2 ** 20;
const MOST_COMPARED_LINES = 20_000;
const LONGEST_GIST = 140;

export type Summary = Pick<NewVersion, 'added' | 'removed' | 'gist' | 'fingerprint'>;

function fingerprintOf(text: string): number {
  return createHash('sha256').update(text).digest().readUIntBE(0, 6);
}

export function fingerprintOfDoc(doc: Doc): number {
  return fingerprintOf([...doc.keys].sort().join('\n'));
}

export function summarise(before: Doc, after: Doc): Summary {
  const [added, removed] = [without(after.lines, before), without(before.lines, after)];
  const changed = added.length ? added : removed;
  const telling = changed.find((line) => !line.text.startsWith('#')) ?? changed[0];
  const gist = maskSecrets((telling?.text ?? '').slice(0, 10 * LONGEST_GIST))
    .replace(/^\s*(?:[-*+>#]+\s+|description:\s*)/, '')
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\*\*|`|\0/g, '')
    .slice(0, LONGEST_GIST)
    .toWellFormed();
  return { added: added.length, removed: removed.length, gist, fingerprint: fingerprintOfDoc(after) };
}

/** Compares only what lies between the common start and end. It may count too many lines, but never too few. */
export function summariseLarge(before: Uint8Array | null, after: Uint8Array | null): Summary {
  const [old = [], fresh = []] = [before, after].map((bytes) => splitLines(bytes ? decode(bytes).text : ''));
  const fingerprint = fingerprintOf(fresh.join('\n'));
  let [start, end] = [0, 0];
  const shortest = Math.min(old.length, fresh.length);
  while (start < shortest && old[start] === fresh[start]) start++;
  while (end < shortest - start && old.at(-1 - end) === fresh.at(-1 - end)) end++;
  const changed = (lines: readonly string[]): number => lines.length - start - end;
  const middle = (lines: readonly string[]): Doc =>
    docFrom(lines.slice(start, start + Math.min(changed(lines), MOST_COMPARED_LINES)).map(toLine));
  const { added, removed, gist } = summarise(middle(old), middle(fresh));
  const unread = (lines: readonly string[]): number => Math.max(0, changed(lines) - MOST_COMPARED_LINES);
  return { added: added + unread(fresh), removed: removed + unread(old), gist, fingerprint };
}
