/** Finds a text in every form in which a file may hold it, and puts a marker in its place. All other bytes stay. */
import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import { FORGOTTEN } from '../../../src-shared/domain/storage.ts';
import { decode } from '../../../src-shared/text/encoding.ts';
import { comparable, escapedOccurrences, occurrences } from './occurrences.ts';
import type { Range } from './occurrences.ts';

/** One way to read bytes as text, in which each place in the text leads back to a place in the bytes. */
interface Reading {
  readonly textOf: (bytes: Buffer) => string;
  readonly byteLength: (text: string) => number;
  readonly marker: Buffer;
}

const UTF_8: Reading = {
  textOf: (bytes) => withoutStrayBytes(bytes).toString(),
  byteLength: (text) => Buffer.byteLength(text),
  marker: Buffer.from(FORGOTTEN),
};
/** How search reads a line in any old code page. */
const WESTERN: Reading = {
  textOf: (bytes) => new TextDecoder('windows-1252').decode(bytes),
  byteLength: (text) => text.length,
  marker: Buffer.from(FORGOTTEN),
};
const UTF_16LE: Reading = {
  textOf: (bytes) => bytes.toString('utf16le'),
  byteLength: (text) => text.length * 2,
  marker: Buffer.from(FORGOTTEN, 'utf16le'),
};
const UTF_16BE: Reading = {
  ...UTF_16LE,
  textOf: (bytes) => UTF_16LE.textOf(Buffer.from(bytes.subarray(0, bytes.length - (bytes.length % 2))).swap16()),
  marker: Buffer.from(UTF_16LE.marker).swap16(),
};

/** A UTF-8 sequence, or else a single byte above ASCII, in bytes that are read as Latin-1. */
const HIGH_BYTES = /[\xC2-\xDF][\x80-\xBF]|[\xE0-\xEF][\x80-\xBF]{2}|[\xF0-\xF4][\x80-\xBF]{3}|[\x80-\xFF]/g;

/** Fields of stored JSON that Stillkept fills with words and times of its own. */
const OWN_FIELDS = new Set(['certainty', 'fidelity', 'guard', 'signature', 'at', 'until', 'backTo']);

/** Valid UTF-8 of the same length. */
function withoutStrayBytes(bytes: Buffer): Buffer {
  if (isUtf8(bytes)) return bytes;
  const mend = (piece: string): string => (isUtf8(Buffer.from(piece, 'latin1')) ? piece : '\x1A'.repeat(piece.length));
  return Buffer.from(bytes.toString('latin1').replace(HIGH_BYTES, mend), 'latin1');
}

/** A file can mix encodings, so every reading that may apply is tried, the file's own first. */
function readingsOf(bytes: Buffer): Reading[] {
  const { encoding } = decode(bytes);
  const narrow = isUtf8(bytes) ? [UTF_8] : [UTF_8, WESTERN];
  if (encoding === 'utf-16be') return [UTF_16BE, UTF_16LE, ...narrow];
  return encoding === 'utf-16le' || bytes.includes(0) ? [UTF_16LE, UTF_16BE, ...narrow] : narrow;
}

export class Eraser {
  readonly #needles: readonly string[];

  /** White space around a text comes of pasting it, and is no part of it. */
  constructor(texts: readonly string[]) {
    this.#needles = [...new Set(texts.map((text) => comparable(text.trim())))].filter(Boolean);
  }

  /** Null if the bytes do not hold the text. */
  fromBytes(bytes: Uint8Array): Buffer | null {
    const original = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    let erased: Buffer = original;
    for (const reading of readingsOf(original)) {
      // Escaped first, so that no half of an escape is left.
      for (const find of [escapedOccurrences, occurrences]) {
        const text = reading.textOf(erased);
        const ranges = find(text, this.#needles);
        if (ranges.length > 0) erased = withMarkers(erased, text, ranges, reading);
      }
    }
    return erased.equals(original) ? null : erased;
  }

  fromText(text: string): string {
    return this.fromBytes(Buffer.from(text))?.toString() ?? text;
  }

  /** Paths stay whole, since files are found by them. */
  fromJson(json: string): string {
    return JSON.stringify(JSON.parse(json), (field, value: unknown) =>
      typeof value !== 'string' || OWN_FIELDS.has(field) || path.isAbsolute(value) ? value : this.fromText(value),
    );
  }
}

function withMarkers(bytes: Buffer, text: string, ranges: readonly Range[], { byteLength, marker }: Reading): Buffer {
  const pieces: Buffer[] = [];
  let inText = 0;
  let inBytes = 0;
  for (const { start, end } of ranges) {
    const keptEnd = inBytes + byteLength(text.slice(inText, start));
    pieces.push(bytes.subarray(inBytes, keptEnd), marker);
    inBytes = keptEnd + byteLength(text.slice(start, end));
    inText = end;
  }
  return Buffer.concat([...pieces, bytes.subarray(inBytes)]);
}
