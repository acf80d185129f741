/** One file through one transcript: what is known of it, and how surely. */
import { decode, encode } from '../../../src-shared/text/encoding.ts';
import type { Edit, Look, Write } from './records.ts';
import { patched, replay } from './replay.ts';
import type { Sighting } from './sighting.ts';

export type State = Pick<Sighting, 'kind' | 'bytes' | 'exact'>;

const BOM = '\uFEFF';
/** A write that ends later than this after its backup may be another call, the first having failed. */
const SAME_CALL_MS = 1000;

function withoutBom(text: string): string {
  return text.replace(/^\uFEFF/, '');
}

/** As Read gives it. */
function plain(text: string): string {
  return withoutBom(text).replaceAll('\r\n', '\n');
}

/** Claude Code took another encoding for UTF-8. Such lines were never in the file, and would seem lost. */
function isMisread(text: string): boolean {
  return text.includes('\uFFFD') || text.includes('\0');
}

function isCrlf(text: string): boolean {
  return text.includes('\r\n') && !/(?<!\r)\n/.test(text);
}

export class FollowedFile {
  /** The best idea of the file's bytes. */
  #bytes: Uint8Array | null = null;
  /** When a backup proved them, if nothing has happened since. */
  #backedUpAt = -Infinity;

  /** `writeBegunAt` is null for a backup that no write follows at once. */
  backedUp(bytes: Uint8Array | null, writeBegunAt: number | null): State {
    this.#bytes = bytes;
    this.#backedUpAt = writeBegunAt ?? -Infinity;
    return { kind: 'seen', bytes, exact: true };
  }

  /** Oldest first: a write also shows what it replaced. */
  follow(statement: Write | Edit | Look, at: number): State[] {
    const isProven = Math.abs(at - this.#backedUpAt) < SAME_CALL_MS;
    this.#backedUpAt = -Infinity;
    if (statement.type !== 'write' && statement.type !== 'edit') return this.#look(statement);
    return statement.type === 'write' ? this.#write(statement, isProven) : this.#edit(statement, isProven);
  }

  get #text(): string | null {
    return this.#bytes && plain(decode(this.#bytes).text);
  }

  /** As patches are made against it: with the BOM. */
  get #patchable(): string | null {
    return this.#bytes && (decode(this.#bytes).bom ? BOM : '') + this.#text;
  }

  #look({ type, text }: Look): State[] {
    if (text === null || isMisread(text)) return [];
    if (type === 'loaded') return [{ kind: 'loaded', bytes: Buffer.from(text), exact: false }];
    if (type === 'read') return [this.#see(text)];
    this.#bytes = Buffer.from(text);
    return [{ kind: 'seen', bytes: this.#bytes, exact: true }];
  }

  /** The same text is most likely still the same bytes. */
  #see(text: string): State {
    const gainsBom = text.startsWith(BOM) && !(this.#bytes && decode(this.#bytes).bom);
    if (plain(text) !== this.#text || gainsBom) this.#bytes = Buffer.from(text);
    return { kind: 'seen', bytes: this.#bytes, exact: false };
  }

  #write(write: Write, isProven: boolean): State[] {
    const backup = isProven ? this.#bytes : null;
    // "Created" is also said of a file that was there but empty, so it shows nothing earlier.
    const before = write.created || isProven ? [] : this.#overwritten(write);
    // A file keeps its BOM and its encoding, and the record does not tell UTF-16 from UTF-8.
    const form = decode(this.#bytes ?? new Uint8Array());
    const hasBom = write.text.startsWith(BOM) || (!write.final && !write.created && form.bom);
    const encoding = hasBom && form.bom ? form.encoding : 'utf-8';
    this.#bytes = encode(withoutBom(write.text), { encoding, bom: hasBom });
    const isFormKnown = write.created || backup !== null || (write.final && !hasBom);
    const mayBeStamped = !write.final && write.text.trimStart().startsWith('---');
    return [...before, { kind: 'written', bytes: this.#bytes, exact: isFormKnown && !mayBeStamped }];
  }

  #overwritten({ original, patch, text }: Write): State[] {
    if (original !== null) return [this.#see(original)];
    const known = this.#patchable;
    // The patch of a large file lists every removed line, but has lost their tabs.
    if (!patch || (known !== null && patched(known, patch, 'forward') !== null)) return [];
    const rebuilt = patched(text, patch, 'back');
    return rebuilt === null || isMisread(rebuilt) ? [] : [this.#see(rebuilt)];
  }

  #edit({ original, replacement, patch, stale }: Edit, isProven: boolean): State[] {
    const backup = isProven ? this.#bytes : undefined;
    const isNew = replacement?.from === '' && !original && !this.#bytes;
    const seen = original ? [this.#see(original)] : [];
    const form = decode(this.#bytes ?? new Uint8Array());
    const isKnown = isNew || (this.#bytes !== null && (isProven || original !== null || !stale));
    const text = original ?? this.#patchable ?? '';
    // After a Read, only the patch may show that a large file has a BOM.
    const after = isKnown ? (replay(text, replacement, patch) ?? replay(BOM + text, replacement, patch)) : null;
    const fitsBackup = backup === this.#bytes;
    const before = fitsBackup ? [] : seen;
    if (!after) {
      this.#bytes = null;
      return before;
    }
    const bom = after.text.startsWith(BOM);
    const edited = withoutBom(after.text);
    this.#bytes = encode(isCrlf(form.text) ? edited.replace(/\r?\n/g, '\r\n') : edited, { ...form, bom });
    // Nothing marks a change of line ends by another program, so only a backup for this very call proves them.
    const isPlainUtf8 = form.encoding === 'utf-8' && !form.damaged && !`${form.text}${edited}`.includes('\r');
    return [...before, { kind: 'written', bytes: this.#bytes, exact: fitsBackup && after.confirmed && isPlainUtf8 }];
  }
}
