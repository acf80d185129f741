/** What the timeline shows of a change without opening either version. */
import { createHash } from 'node:crypto';
import { decode } from '../../src-shared/text/encoding.ts';
import { docFrom, toLine, without } from '../../src-shared/text/lines.ts';
import type { Doc } from '../../src-shared/text/lines.ts';
import { sharedEndsOf } from '../../src-shared/text/shared-ends.ts';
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
  const added = without(after.lines, before);
  const removed = without(before.lines, after);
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
  const older = withPlainLineEnds(before);
  const newer = withPlainLineEnds(after);
  const { head, tail } = sharedEndsOf(older, newer);
  const start = older.slice(0, head).lastIndexOf('\n') + 1;
  // Only the lines after the first line end in the shared tail are whole in both texts.
  const sharedAtEnd = tail === 0 ? 0 : older.length - older.indexOf('\n', older.length - tail) - 1;
  const gone = firstLinesOf(older.slice(start, older.length - sharedAtEnd));
  const come = firstLinesOf(newer.slice(start, newer.length - sharedAtEnd));
  const { added, removed, gist } = summarise(gone.doc, come.doc);
  const fingerprint = fingerprintOf(newer.slice(0, -1));
  return { added: added + come.unread, removed: removed + gone.unread, gist, fingerprint };
}

/** Every line ends in a line feed, the last one too. */
function withPlainLineEnds(bytes: Uint8Array | null): string {
  const text = bytes ? decode(bytes).text.replace(/\r\n?/g, '\n') : '';
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}

function firstLinesOf(text: string): { doc: Doc; unread: number } {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  const read = text.split('\n', Math.min(count, MOST_COMPARED_LINES));
  return { doc: docFrom(read.map(toLine)), unread: count - read.length };
}
