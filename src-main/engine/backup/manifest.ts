/** The names in a backup, and the file that says which snapshot is the good one. docs/backup.md has the format. */
import fs from 'node:fs';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import * as z from 'zod/mini';
import { oldPlaces } from '../../claude/moving/old-places.ts';
import type { JsonObject } from '../../system/json.ts';
import type { Work } from '../../system/slices.ts';

export const BACKUP_FORMAT = 1;
/** In the chosen folder. It holds a folder for each computer, named by its id. */
export const BACKUP_FOLDER = 'stillkept-backup';
export const MANIFEST_FILE = 'backup.json';
export const SNAPSHOT_NAME = /^history-[0-9a-f]{16}\.db$/;
/** What a backup that was killed leaves behind. */
export const UNFINISHED = /^(?:history-[0-9a-f]{16}\.db|backup\.json)\.tmp(?:-journal|-wal|-shm)?$/;

const CHUNK_BYTES = 2 ** 20;

export const manifestSchema = z.object({
  format: z.literal(BACKUP_FORMAT),
  computer: z.object({ id: z.string(), name: z.nullable(z.string()) }),
  savedAt: z.iso.datetime(),
  historyFormat: z.int().check(z.positive()),
  places: oldPlaces,
  history: z.object({
    file: z.string().check(z.regex(SNAPSHOT_NAME)),
    bytes: z.int().check(z.nonnegative()),
    checksum: z.string(),
    /** The highest id that a version ever had. It only grows, so a history that went back in time shows. */
    lastVersion: z.optional(z.int()),
  }),
});

export type Manifest = z.infer<typeof manifestSchema>;

export function computerFolder(chosen: string, id: string): string {
  return path.join(chosen, BACKUP_FOLDER, id);
}

/** Whoever names a backup, or one computer's folder in it, means the folder that holds it. */
export function chosenFolderOf(given: string): string {
  const inner = [given, path.dirname(given)].find((each) => path.basename(each) === BACKUP_FOLDER);
  return inner === undefined ? given : path.dirname(inner);
}

/** The manifest with a checksum of its own: a changed letter in `places` would send memory to the wrong folder. */
export function withChecksum(manifest: object): object {
  return { ...manifest, checksum: checksumOfFields(manifest) };
}

export function matchesChecksum(stored: JsonObject | null): boolean {
  const { checksum, ...fields } = stored ?? {};
  return checksum === checksumOfFields(fields);
}

function checksumOfFields(fields: object): string {
  return written(crc32(JSON.stringify(fields)));
}

function written(sum: number): string {
  return `crc32:${sum.toString(16).padStart(8, '0')}`;
}

/** It tells of damage, and not of tampering, which could change the manifest too. It yields after each MiB. */
export function* checksumOf(file: string, onRead?: (bytes: number) => void): Work<string> {
  const fd = fs.openSync(file, fs.constants.O_RDONLY | (fs.constants.O_NONBLOCK ?? 0));
  try {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    let sum = 0;
    let read = 0;
    for (let got = fs.readSync(fd, chunk); got > 0; got = fs.readSync(fd, chunk)) {
      sum = crc32(chunk.subarray(0, got), sum);
      read += got;
      onRead?.(read);
      yield;
    }
    return written(sum);
  } finally {
    fs.closeSync(fd);
  }
}
