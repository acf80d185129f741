/** Checks every stored version against its hash, and the database against itself. */
import type { Verification } from '../../src-shared/api/views.ts';
import type { Work } from '../system/slices.ts';
import type { Blobs } from './blobs.ts';
import type { Database } from './database.ts';
import { Damage } from './faults.ts';

const BATCH = 500;

interface Row {
  readonly version: number;
  readonly path: string;
  readonly sha256: string;
}

export function* verify(db: Database, blobs: Blobs): Work<Verification> {
  const damaged: Verification['damaged'][number][] = [];
  const sql = `SELECT v.id AS version, f.path, v.sha256 FROM versions v JOIN files f ON f.id = v.file_id
    WHERE v.id > ? AND v.sha256 IS NOT NULL ORDER BY v.id LIMIT ${BATCH}`;
  let checked = 0;
  let after = 0;
  let sound = false;
  try {
    for (let batch = db.all<Row>(sql, after); batch.length > 0; batch = db.all<Row>(sql, after)) {
      const intact = new Set<string>();
      for (const { version, path, sha256 } of batch) {
        if (intact.has(sha256) || blobs.find(sha256)) intact.add(sha256);
        // One that was thinned or forgotten meanwhile is not damaged.
        else if (db.number('SELECT 1 FROM versions WHERE id = ? AND sha256 = ?', version, sha256))
          damaged.push({ version, path });
        checked++;
        after = version;
        yield;
      }
    }
    sound = db.get<{ integrity_check: string }>('PRAGMA integrity_check(1)')?.integrity_check === 'ok';
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
  }
  if (!sound) db.markDamaged();
  return { ok: sound && damaged.length === 0, checked, damaged, databaseSound: sound };
}
