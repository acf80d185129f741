/** The lines that one writer has seen. Only their hashes are kept, since a server lives as long as its session. */
import { crc32 } from 'node:zlib';
import { lineKey, splitLines } from '../../../src-shared/text/lines.ts';
import { realPathOf } from '../../system/files.ts';
import { resolvePath } from '../../system/paths.ts';

/** Claude Code changes quoting when it stamps a note, and loads UTF-16 with its zeros and a broken BOM. */
const NO_PART_OF_A_LINE = /["'\\\0\uFEFF\uFFFD]/g;

export function hashOf(line: string): number {
  // A small integer takes no memory of its own.
  return crc32(lineKey(line.replace(NO_PART_OF_A_LINE, ''))) >>> 2;
}

export class SeenLines {
  /** By real path. Null is for text that came without one, such as a command's output. */
  readonly #hashes = new Map<string | null, Set<number>>();

  add(file: string | null, text: string): void {
    const key = file && realPathOf(resolvePath(file));
    const hashes = this.#hashes.get(key) ?? new Set();
    for (const line of splitLines(text)) hashes.add(hashOf(line));
    this.#hashes.set(key, hashes);
  }

  has(realPath: string, hash: number): boolean {
    return [realPath, null].some((key) => this.#hashes.get(key)?.has(hash));
  }
}
