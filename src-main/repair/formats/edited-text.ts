/** A file as an editor holds it, with `\n` for every line end, and the way back to the file's own bytes. */
import { align } from '../../../src-shared/text/align.ts';
import { isBinary } from '../../../src-shared/text/binary.ts';
import { decode, encode } from '../../../src-shared/text/encoding.ts';
import { splitLines } from '../../../src-shared/text/lines.ts';
import { endsInsideLine } from './markdown.ts';
import { areSameBytes } from './merge-bytes.ts';

const WESTERN = new TextDecoder('windows-1252').decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));

export function editableText(bytes: Uint8Array | null): string {
  return bytes ? decode(bytes).text.replace(/\r\n?/g, '\n') : '';
}

/** Whether every byte comes back when the file is read as text and written again. */
export function isEditable(bytes: Uint8Array): boolean {
  const form = decode(bytes);
  return !isBinary(bytes) && !form.damaged && areSameBytes(encode(form.text, form), bytes);
}

/** `text` in the encoding of `like`, with its BOM, line ends and final newline. Untouched lines keep their bytes. */
export function withEditedText(like: Uint8Array | null, text: string): Uint8Array {
  const form = decode(like ?? new Uint8Array());
  const lines = splitLines(text);
  const whole = withLineEndsOf(form.text, lines);
  if (form.encoding !== 'legacy') return encode(whole, form);
  const western = lines.filter(fitsWestern).map((line) => [line, westernBytes(line)] as const);
  return encode(whole, { ...form, originals: new Map([...western, ...(form.originals ?? [])]) });
}

/** Each line ends as the one whose place it takes, and an added line as its neighbour. */
function withLineEndsOf(old: string, lines: readonly string[]): string {
  const ends = old.match(/\r\n|[\n\r]/g) ?? [];
  const ended = align(splitLines(old), lines).flatMap(({ oldStart, oldEnd, newStart, newEnd }) =>
    lines.slice(newStart, newEnd).map((line, i) => {
      const place = Math.max(0, Math.min(oldStart + i, oldEnd - 1));
      return line + (ends[place] ?? ends.at(-1) ?? '\n');
    }),
  );
  if (endsInsideLine(old) && lines.length > 0) ended[lines.length - 1] = lines.at(-1) ?? '';
  return ended.join('');
}

/** In a file with an older encoding, a line that does not fit is written as UTF-8. */
export function fitsWestern(line: string): boolean {
  return Array.from(line).every((character) => WESTERN.includes(character));
}

function westernBytes(line: string): Uint8Array {
  return Uint8Array.from(line, (character) => WESTERN.indexOf(character));
}
