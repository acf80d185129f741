/** Bytes to text and back, for files as people really save them. */

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'legacy';

export interface Decoded {
  /** Without the BOM and without zero padding at the end. */
  readonly text: string;
  readonly encoding: Encoding;
  readonly bom: boolean;
  /** It holds zero bytes or ends inside a character, as after a write that was cut short. */
  readonly damaged: boolean;
  /** The bytes of each line of a legacy file, whose true code page is unknown, so that they can be written back. */
  readonly originals?: ReadonlyMap<string, Uint8Array>;
}

const LINE_FEED = 0x0a;
const SNIFFED_BYTES = 2048;

export function decode(bytes: Uint8Array): Decoded {
  const wide = wideEncoding(bytes);
  if (wide) {
    const text = new TextDecoder(wide, { ignoreBOM: true }).decode(bytes, { stream: true });
    return finish(text, wide, bytes.length % 2 === 1);
  }
  const content = bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0) + 1);
  const padded = content.length < bytes.length;
  const whole = strictUtf8(content, false);
  if (whole !== null) return finish(whole, 'utf-8', padded);
  const cut = strictUtf8(content, true);
  // A lone high byte after plain ASCII is more likely the é of a legacy file than half a character.
  if (cut !== null && (padded || /[^\p{ASCII}]/u.test(cut))) return finish(cut, 'utf-8', true);
  return decodeLegacy(content, padded);
}

/** Writes `text` the way that `like` was written. */
export function encode(text: string, like: Omit<Decoded, 'text' | 'damaged'>): Uint8Array {
  const marked = like.bom ? `\uFEFF${text}` : text;
  if (like.encoding === 'utf-8') return new TextEncoder().encode(marked);
  if (like.encoding === 'legacy') return encodeLegacy(marked, like.originals);
  const view = new DataView(new ArrayBuffer(marked.length * 2));
  for (let i = 0; i < marked.length; i++) view.setUint16(i * 2, marked.charCodeAt(i), like.encoding === 'utf-16le');
  return new Uint8Array(view.buffer);
}

function finish(raw: string, encoding: Encoding, damaged: boolean): Decoded {
  const bom = raw.startsWith('\uFEFF');
  let end = raw.length;
  while (raw[end - 1] === '\0') end--;
  return { text: raw.slice(bom ? 1 : 0, end), encoding, bom, damaged: damaged || raw.includes('\0') };
}

function strictUtf8(bytes: Uint8Array, mayBeCut: boolean): string | null {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes, { stream: mayBeCut });
  } catch {
    return null;
  }
}

/** UTF-16 shows by its BOM, or by a zero beside most characters. */
function wideEncoding(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const pairs = Math.min(bytes.length, SNIFFED_BYTES) >> 1;
  let little = 0;
  let big = 0;
  for (let i = 0; i < pairs * 2; i += 2) {
    if (bytes[i] !== 0 && bytes[i + 1] === 0) little++;
    if (bytes[i] === 0 && bytes[i + 1] !== 0) big++;
  }
  if (pairs < 2 || Math.max(little, big) * 2 <= pairs) return null;
  return little > big ? 'utf-16le' : 'utf-16be';
}

/** Line by line, so that one stray byte does not turn the UTF-8 around it into nonsense. */
function decodeLegacy(bytes: Uint8Array, padded: boolean): Decoded {
  const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });
  const western = new TextDecoder('windows-1252');
  const originals = new Map<string, Uint8Array>();
  const lines: string[] = [];
  for (let start = 0; start <= bytes.length;) {
    const found = bytes.indexOf(LINE_FEED, start);
    const end = found < 0 ? bytes.length : found;
    const hasReturn = end > start && bytes[end - 1] === 0x0d;
    const raw = bytes.subarray(start, hasReturn ? end - 1 : end);
    const attempt = utf8.decode(raw);
    const line = attempt.includes('\uFFFD') ? western.decode(raw) : attempt;
    if (/[^\p{ASCII}]/u.test(line)) originals.set(line, raw);
    lines.push(hasReturn ? `${line}\r` : line);
    start = end + 1;
  }
  return { ...finish(lines.join('\n'), 'legacy', padded), originals };
}

function encodeLegacy(text: string, originals?: ReadonlyMap<string, Uint8Array>): Uint8Array {
  const pieces = text.split(/(\r?\n)/).map((piece) => {
    const fitsOneByte = !/[^\p{ASCII}\u00A0-\u00FF]/u.test(piece);
    const fresh = fitsOneByte ? Uint8Array.from(piece, (char) => char.charCodeAt(0)) : new TextEncoder().encode(piece);
    return originals?.get(piece) ?? fresh;
  });
  const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    bytes.set(piece, offset);
    offset += piece.length;
  }
  return bytes;
}
