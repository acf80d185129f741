/** Takes whole lines out of a file, and leaves the others their bytes. */
import { isBlank } from '../../../src-shared/text/blocks.ts';
import { decode, encode } from '../../../src-shared/text/encoding.ts';
import { placesIn } from '../../../src-shared/text/passages.ts';
import type { Span } from '../../../src-shared/text/passages.ts';

/** Each line with its own line end, in step with `splitLines`. */
export function endedLinesOf(text: string): string[] {
  return text.split(/(?<=\n|\r(?!\n))/);
}

export function withoutSpans(bytes: Uint8Array, spans: readonly Span[]): Uint8Array {
  const form = decode(bytes);
  const lines = endedLinesOf(form.text);
  const gone = placesToRemove(lines, spans);
  return encode(lines.filter((_, place) => !gone.has(place)).join(''), form);
}

/** The places of the lines that go with these spans: their own, and a blank line that would be left over. */
function placesToRemove(lines: readonly string[], spans: readonly Span[]): Set<number> {
  const places = new Set(spans.flatMap(placesIn));
  for (const { start, end } of spans) {
    const isBlankAbove = isBlank(lines[start - 1] ?? '');
    if (isBlankAbove && end === lines.length) places.add(start - 1);
    else if (isBlankAbove && isBlank(lines[end] ?? '')) places.add(end);
  }
  return places;
}
