/** Looks into a backup as a reader would. */
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { checksumOf, MANIFEST_FILE, manifestSchema } from '../engine/backup/manifest.ts';
import type { Manifest } from '../engine/backup/manifest.ts';
import { firstValue, withSqlite } from '../history/connection.ts';
import { atOnce } from '../system/slices.ts';

export function manifestIn(own: string): Manifest {
  return manifestSchema.parse(JSON.parse(fs.readFileSync(path.join(own, MANIFEST_FILE), 'utf8')));
}

/** Fails unless the backup in this computer's folder is whole. */
export function versionsIn(own: string): number {
  const { history } = manifestIn(own);
  const file = path.join(own, history.file);
  expect(atOnce(checksumOf(file))).toBe(history.checksum);
  return withSqlite(file, { readOnly: true }, (sqlite) => {
    expect(firstValue(sqlite, 'PRAGMA journal_mode')).toBe('delete');
    expect(firstValue(sqlite, 'PRAGMA integrity_check')).toBe('ok');
    return Number(firstValue(sqlite, 'SELECT count(*) FROM versions'));
  });
}
