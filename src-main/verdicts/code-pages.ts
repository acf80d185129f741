/** Finds lines that were read in one encoding and saved in another. */

const CODE_PAGES = ['windows-1252', 'windows-1250', 'windows-1251', 'shift_jis', 'gbk', 'big5', 'euc-kr'];
const NOT_ASCII = /[^\p{ASCII}]/gu;
/** What a converter writes for a character that it has no place for. */
const PLACEHOLDER = /[?\uFFFD]/g;
/** One wrong conversion spoils every line alike, so this many of them show it, and the time has a bound. */
const MOST_READ = 20_000;
const MOST_ALIKE = 50;

/** For each of `arrived` that is only a mangled form of one of `gone`, that original. */
export function originalsOfMangled(gone: readonly string[], arrived: readonly string[]): Map<string, string> {
  const originals = new Map<string, string>();
  const atRisk = gone.filter(hasNonAscii).slice(0, MOST_READ);
  const suspects = arrived.filter((line) => hasNonAscii(line) || line.includes('?')).slice(0, MOST_READ);
  if (atRisk.length === 0 || suspects.length === 0) return originals;

  const starts = new Set(suspects.map(asciiStartOf));
  const misread = misreadLookup(atRisk.filter((line) => starts.has(asciiStartOf(line))));
  const byAsciiPart = Map.groupBy(atRisk, asciiPartOf);
  for (const line of suspects) {
    const alike = byAsciiPart.get(asciiPartOf(line))?.slice(0, MOST_ALIKE);
    const original = misread(line) ?? alike?.find((each) => hasPlaceholders(each, line) || isByteByByte(each, line));
    if (original !== undefined) originals.set(line, original);
  }
  return originals;
}

function hasNonAscii(line: string): boolean {
  return line.search(NOT_ASCII) >= 0;
}

/** No code page changes a line before its first letter outside ASCII. */
function asciiStartOf(line: string): string {
  return line.slice(0, line.search(/[^\p{ASCII}]|\?/u));
}

/** Letters and digits only, since a converter may also put a plain dash or quote in place of a typographic one. */
function asciiPartOf(line: string): string {
  return line.replace(/[^a-z\d]/gi, '');
}

/** Converters differ in what they make of a byte that the code page lacks. */
function withoutUnmapped(line: string): string {
  return line.replace(/[?\uFFFD\p{Cc}\s]/gu, '');
}

/** UTF-8 that was read in a code page; or a code page's bytes, which Stillkept reads as Western. */
function misreadLookup(originals: readonly string[]): (line: string) => string | undefined {
  if (originals.length === 0) return () => undefined;
  const decoders = CODE_PAGES.map((page) => new TextDecoder(page));
  const westernCharacters = new TextDecoder('windows-1252').decode(Uint8Array.from({ length: 256 }, (_, i) => i));
  const byMisreading = new Map<string, string>();
  for (const original of originals) {
    const bytes = Buffer.from(original);
    for (const decoder of decoders) byMisreading.set(withoutUnmapped(decoder.decode(bytes)), original);
  }
  const known = new Set(originals);
  return (line) => {
    if (!hasNonAscii(line)) return undefined;
    const original = byMisreading.get(withoutUnmapped(line));
    if (original !== undefined) return original;
    const bytes = Array.from(line, (character) => westernCharacters.indexOf(character));
    if (bytes.includes(-1)) return undefined;
    return decoders.map((decoder) => decoder.decode(Uint8Array.from(bytes))).find((text) => known.has(text));
  };
}

/** Question marks or replacement characters stand where the original's letters stood. */
function hasPlaceholders(original: string, line: string): boolean {
  const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  if (count(line, /\uFFFD/g) > count(original, /\uFFFD/g)) return true;
  const added = count(line, PLACEHOLDER) - count(original, PLACEHOLDER);
  const isNothingNew = (line.match(NOT_ASCII) ?? []).every((character) => original.includes(character));
  const lettersLost = count(original, /[\p{L}--\p{ASCII}]/gv) - count(line, /[\p{L}--\p{ASCII}]/gv);
  const isShorter = count(line, NOT_ASCII) < count(original, NOT_ASCII);
  return added > 0 && added >= lettersLost && isShorter && isNothingNew;
}

/** Each byte of the original became a sign of its own, as in the code pages of DOS and the classic Mac. */
function isByteByByte(original: string, line: string): boolean {
  const bytes = Buffer.from(original);
  if (bytes.length !== line.length || /[\u2E80-\uD7FF]/.test(line)) return false;
  const signs = new Map<number, string>();
  return bytes.every((byte, i) => {
    const sign = line.charAt(i);
    if (byte < 0x80) return sign.charCodeAt(0) === byte;
    if (!signs.has(byte)) signs.set(byte, sign);
    return hasNonAscii(sign) && signs.get(byte) === sign;
  });
}
