/** Leaves a skill's large and binary files out, quietly, and remembers them so that no scan reads them again. */
import { isBinary } from '../../src-shared/text/binary.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import type { Place } from '../claude/layout.ts';
import { isInPythonEnvironment, LARGEST_SKILL_FILE } from '../claude/skill-files.ts';
import { signatureOf, statOrNull } from '../system/files.ts';

export class SkillFilter {
  readonly #placeOf: (file: string) => Place | null;
  /** Signatures, by path. */
  readonly #binaries = new Map<string, string>();

  constructor(placeOf: (file: string) => Place | null) {
    this.#placeOf = placeOf;
  }

  /** Before the file is read. One that is missing is not skipped, since that may be a deletion. */
  skips(file: string): boolean {
    const place = this.#placeOf(file);
    if (!place?.isSmallTextOnly) return false;
    const stats = statOrNull(file);
    if (!stats) {
      this.#binaries.delete(file);
      return false;
    }
    if (!stats.isFile() || stats.size > LARGEST_SKILL_FILE) return true;
    return this.#binaries.get(file) === signatureOf(stats) || isInPythonEnvironment(file, place.folder);
  }

  /** Only for a file that is not kept yet: a kept one that turns binary has been garbled. */
  skipsBytes(file: string, bytes: Uint8Array, signature: string): boolean {
    if (!this.#placeOf(file)?.isSmallTextOnly || (!isBinary(bytes) && !decode(bytes).damaged)) return false;
    this.#binaries.set(file, signature);
    return true;
  }
}
