/** Finds a text in every form in which a file may hold it, and puts a marker in its place. */
import path from 'node:path';
import { FORGOTTEN } from '../../src-shared/domain/storage.ts';

/** Bytes are handled as Latin-1 strings, one character each, so that everything around a match stays as it is. */
interface Needle {
  readonly text: string;
  readonly marker: string;
  /** A match starts at a multiple of this. */
  readonly width: number;
}

const ENCODINGS: readonly { readonly encode: (text: string) => Buffer; readonly width: number }[] = [
  { encode: (text) => Buffer.from(text), width: 1 },
  { encode: (text) => Buffer.from(text, /[^\p{ASCII}\u0080-\u00FF]/u.test(text) ? 'utf8' : 'latin1'), width: 1 },
  { encode: (text) => Buffer.from(text, 'utf16le'), width: 2 },
  { encode: (text) => Buffer.from(text, 'utf16le').swap16(), width: 2 },
];

/** Fields of stored JSON that Stillkept fills with words and times of its own. */
const OWN_FIELDS = new Set(['certainty', 'guard', 'signature', 'at', 'until', 'backTo']);

function formsOf(text: string): string[] {
  const escapeWide = (json: string): string =>
    json.replace(/[\u0080-\uFFFF]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return [text, text.toLowerCase(), text.toUpperCase()]
    .flatMap((form) => [form, form.normalize('NFC'), form.normalize('NFD')])
    .flatMap((form) => [form, form.replace(/\r?\n/g, '\n'), form.replace(/\r?\n/g, '\r\n')])
    .flatMap((form) => {
      const json = JSON.stringify(form).slice(1, -1);
      return [form, json, escapeWide(json), json.replaceAll('/', '\\/')];
    });
}

function latin1(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
}

export class Eraser {
  readonly #needles: readonly Needle[];

  constructor(texts: readonly string[]) {
    const needles = [...new Set(texts.flatMap(formsOf))].flatMap((form) =>
      ENCODINGS.map(({ encode, width }) => ({
        text: latin1(encode(form)).toLowerCase(),
        marker: latin1(encode(FORGOTTEN)),
        width,
      })),
    );
    // Longest first, so that an escaped form is not left with half of an escape.
    this.#needles = [...new Map(needles.map((needle) => [needle.text, needle])).values()].sort(
      (a, b) => b.text.length - a.text.length,
    );
  }

  /** Null if the bytes do not hold the text. */
  fromBytes(bytes: Uint8Array): Buffer | null {
    const original = latin1(bytes);
    let [text, lower] = [original, original.toLowerCase()];
    for (const needle of this.#needles) {
      let [kept, from] = ['', 0];
      for (let at = lower.indexOf(needle.text); at >= 0; at = lower.indexOf(needle.text, Math.max(from, at + 1))) {
        if (at % needle.width) continue;
        kept += text.slice(from, at) + needle.marker;
        from = at + needle.text.length;
      }
      if (from === 0) continue;
      text = kept + text.slice(from);
      lower = text.toLowerCase();
    }
    return text === original ? null : Buffer.from(text, 'latin1');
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
