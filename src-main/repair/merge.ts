/** Brings lines back into a file's bytes, keeping its encoding, its line ends and every line that it has now. Pure. */
import { decode, encode } from '../../src-shared/encoding.ts';
import type { Decoded } from '../../src-shared/encoding.ts';
import { lineEndOf } from '../../src-shared/lines.ts';
import type { Line } from '../../src-shared/lines.ts';
import { frontmatterLength } from '../../src-shared/text/blocks.ts';
import { keyedLines } from '../claude/memory-text.ts';
import { weave } from './weave.ts';

export interface Mending {
  /** Keys of the lines to bring back, and of those to take out. */
  readonly wanted: ReadonlySet<string>;
  readonly unwanted: ReadonlySet<string>;
}

interface EndedLine extends Line {
  /** Its own line end; null for a line that comes from the older text, and takes the file's. */
  readonly end: string | null;
}

/** Zero bytes are padding, and text that was appended after them starts a line of its own. */
function linesOf(text: string, own: boolean): EndedLine[] {
  const pieces = text
    .replace(/(^|[\n\r])\0+/g, '$1')
    .replace(/\0+(?=[\n\r])/g, '')
    .split(/(\r\n|[\n\r]|\0+)/);
  if (pieces.at(-1) === '') pieces.pop();
  return keyedLines(pieces.filter((_, i) => i % 2 === 0)).map((line, i) => {
    const end = pieces[2 * i + 1] ?? '';
    return { ...line, end: own && !end.startsWith('\0') ? end : end && null };
  });
}

export function mergeText(beforeText: string, currentText: string, mending: Mending): string {
  const split = (lines: EndedLine[]): [EndedLine[], EndedLine[]] => {
    const length = frontmatterLength(lines.map((line) => line.text));
    return [lines.slice(0, length), lines.slice(length)];
  };
  const [oldHeader, before] = split(linesOf(beforeText, false));
  const [header, current] = split(linesOf(currentText, true));
  const lines = [...mergeHeaders(oldHeader, header, mending), ...weave({ before, current, ...mending })];
  const usual = lineEndOf(currentText) ?? lineEndOf(beforeText) ?? '\n';
  return lines.map(({ text, end }, i) => text + (end === '' && i === lines.length - 1 ? '' : end || usual)).join('');
}

/** A field may stand only once, so a lost one replaces the old one that came back, and yields to a newer one. */
function mergeHeaders(
  old: readonly EndedLine[],
  current: readonly EndedLine[],
  { wanted, unwanted }: Mending,
): readonly EndedLine[] {
  const lost = old.filter(({ key }) => wanted.has(key) && !current.some((line) => line.key === key));
  if (current.length === 0) return lost.length ? old.filter(({ key }) => !unwanted.has(key)) : [];
  const fieldOf = ({ text }: Line): string | undefined => /^\s*([\w-]+)\s*:/.exec(text)?.[1];
  const merged = current.flatMap((line) => {
    if (!unwanted.has(line.key)) return line;
    return lost.filter((rival) => fieldOf(rival) !== undefined && fieldOf(rival) === fieldOf(line)).slice(0, 1);
  });
  for (const line of lost) {
    if (merged.some((other) => other === line || (fieldOf(line) && fieldOf(other) === fieldOf(line)))) continue;
    const previous = old[old.indexOf(line) - 1]?.text.trim();
    const at = merged.slice(0, -1).findIndex((other) => other.text.trim() === previous);
    if (at >= 0) merged.splice(at + 1, 0, line);
    else if (fieldOf(line)) merged.splice(-1, 0, { ...line, text: line.text.trimStart() });
  }
  return merged;
}

export function mergeBytes(beforeBytes: Uint8Array, currentBytes: Uint8Array | null, mending: Mending): Uint8Array {
  const before = decode(beforeBytes);
  const current = decode(currentBytes ?? new Uint8Array());
  const survives = linesOf(current.text, true).some(({ key }) => key && !mending.unwanted.has(key));
  // With nothing of its own left, the file takes the form that it had.
  if (!survives && linesOf(before.text, false).every(({ key }) => !key || mending.wanted.has(key))) return beforeBytes;
  const text = mergeText(before.text, survives ? current.text : '', mending);
  if (currentBytes && text === current.text && !current.damaged) return currentBytes;
  return encode(text, formOf(survives ? current : before, before));
}

/** Plain ASCII fits any 8-bit encoding, so there the older text's decides. */
function formOf(current: Decoded, before: Decoded): Decoded {
  const isPlain = current.encoding === 'utf-8' && !current.bom && !/[^\p{ASCII}]/u.test(current.text);
  if (isPlain && before.encoding === 'legacy') return before;
  return { ...current, originals: new Map([...(before.originals ?? []), ...(current.originals ?? [])]) };
}

/** Keys of what a broken write left behind: binary noise, and the stump of a line that was cut off. */
export function debrisOf(afterBytes: Uint8Array, lost: readonly Line[], before: ReadonlySet<string>): string[] {
  const { text } = decode(afterBytes);
  const noise = /(?![\t\n\r\0])[\p{Cc}\uFFFD]/gu;
  const isBinary = (text.slice(0, 10_000).match(noise)?.length ?? 0) > Math.min(text.length, 10_000) / 20;
  const lines = linesOf(text, true);
  const isStump = (line: EndedLine): boolean => !line.end && lost.some((whole) => whole.text.startsWith(line.text));
  return lines
    .filter((line) => line.key && !before.has(line.key) && (isBinary || line.text.search(noise) >= 0 || isStump(line)))
    .map((line) => line.key);
}
