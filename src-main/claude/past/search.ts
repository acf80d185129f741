/** Finds the few records of a transcript that matter, without decoding the rest. */
import { parseObject } from '../../system/json.ts';
import type { JsonObject } from '../../system/json.ts';
import { readStretch } from '../tail.ts';
import type { Stretch } from '../tail.ts';

/** Small enough to stay in the processor's cache while it is searched several times. */
const STRETCH = 2 ** 18;
const LONGEST_RECORD = 2 ** 23;
const LINE_FEED = 0x0a;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;

export interface Clue {
  /** Part of a field's name. Node searches several times faster for under 8 bytes of which the first is rare. */
  readonly needle: Buffer;
  /** Decides by the string that follows. Without it, every record that holds the needle is wanted. */
  readonly wants?: (value: string) => boolean;
}

/** All readers share it, and only for as long as one of them is reading. */
let sharedRoom: WeakRef<Buffer> | undefined;

/** Each stretch is overwritten by the next, also by another reader's: use it before yielding. */
export function* stretchesOf(file: string): Generator<Stretch, void> {
  const room = sharedRoom?.deref() ?? Buffer.allocUnsafeSlow(LONGEST_RECORD);
  sharedRoom = new WeakRef(room);
  for (let offset = 0; ;) {
    const short = readStretch(file, offset, STRETCH, room);
    const isInLongLine = short.bytes.length === 0 && short.end > offset;
    const stretch = isInLongLine ? readStretch(file, offset, LONGEST_RECORD, room) : short;
    if (stretch.end === offset) return;
    offset = stretch.end;
    yield stretch;
  }
}

function stringAfter(bytes: Buffer, from: number): string | null {
  const open = bytes.indexOf(QUOTE, from);
  if (open < 0 || open - from > ': '.length) return null;
  let close = open + 1;
  while (close < bytes.length && bytes[close] !== QUOTE) close += bytes[close] === BACKSLASH ? 2 : 1;
  const quoted = bytes.toString('utf8', open, close + 1);
  if (!quoted.includes('\\')) return quoted.slice(1, -1);
  const value = parseObject(`{"value":${quoted}}`)?.value;
  return typeof value === 'string' ? value : null;
}

/** In order, and lazily: what one record says may decide whether a later one is wanted. */
export function* recordsWith(bytes: Buffer, clues: readonly Clue[]): Generator<JsonObject, void> {
  const hits: { at: number; clue: Clue }[] = [];
  for (const clue of clues) {
    for (let at = bytes.indexOf(clue.needle); at >= 0; at = bytes.indexOf(clue.needle, at + 1)) hits.push({ at, clue });
  }
  let lineEnd = 0;
  for (const { at, clue } of hits.toSorted((a, b) => a.at - b.at)) {
    if (at < lineEnd) continue;
    if (clue.wants && !clue.wants(stringAfter(bytes, at + clue.needle.length) ?? '')) continue;
    lineEnd = bytes.indexOf(LINE_FEED, at);
    const record = parseObject(bytes.toString('utf8', bytes.lastIndexOf(LINE_FEED, at) + 1, lineEnd));
    if (record) yield record;
  }
}
