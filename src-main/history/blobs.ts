/** Exact bytes under their SHA-256. Each stands alone, so that one can be thinned, forgotten or salvaged by itself. */
import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { sha256 } from '../system/files.ts';
import { Refusal } from '../system/refusal.ts';
import type { Database } from './database.ts';

/** On prose, 4% smaller than the default level for little more time. */
const PACKING = { params: { [constants.ZSTD_c_compressionLevel]: 6 } };

export class Blobs {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  put(bytes: Uint8Array): string {
    const hash = sha256(bytes);
    // Bytes that are already here may have rotted, and the file that still has them is about to be trusted to this.
    if (!this.find(hash)) {
      this.#db.run(
        'INSERT OR REPLACE INTO blobs VALUES (?, ?, ?)',
        hash,
        bytes.length,
        zstdCompressSync(bytes, PACKING),
      );
    }
    return hash;
  }

  /** Null if it is missing or does not match its hash: damaged bytes must never be written to a memory file. */
  find(hash: string): Uint8Array | null {
    const row = this.#db.get<{ zstd: Uint8Array }>('SELECT zstd FROM blobs WHERE sha256 = ?', hash);
    try {
      const bytes = row && zstdDecompressSync(row.zstd);
      return bytes && sha256(bytes) === hash ? bytes : null;
    } catch {
      return null;
    }
  }

  sizeOf(hash: string | null): number {
    return this.#db.number('SELECT size FROM blobs WHERE sha256 = ?', hash);
  }

  /** A deletion has no hash and no bytes. */
  get(hash: string | null): Uint8Array | null {
    const bytes = hash === null ? null : this.find(hash);
    if (hash !== null && !bytes)
      throw new Refusal('That version is damaged in the history. Press Verify in Settings, or run “stillkept verify”.');
    return bytes;
  }
}
