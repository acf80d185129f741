/** Claude Code's file-history backups: the exact bytes of a file before a session's first write, and at each prompt. */
import path from 'node:path';
import { readRegular, statOrNull } from '../../system/files.ts';
import { asObject, asText } from '../../system/json.ts';
import type { JsonObject } from '../../system/json.ts';

const BACKUP_NAME = /^[\w-]+@v\d+$/;

export interface Backup {
  /** Relative to the folder that the session was started in, if the file is inside it. */
  readonly file: string;
  /** Null where the file did not exist. */
  readonly name: string | null;
  readonly at: number;
  /** It was taken within the call that then wrote the file, not at a prompt. */
  readonly forWrite: boolean;
}

function backupOf(tracked: unknown, fields: JsonObject | null, forWrite: boolean): Backup[] {
  const name = fields?.backupFileName;
  const at = Date.parse(asText(fields?.backupTime) ?? '');
  const isNamed = name === null || (typeof name === 'string' && BACKUP_NAME.test(name));
  if (typeof tracked !== 'string' || !isNamed || Number.isNaN(at)) return [];
  const folder = asText(fields?.realParentDir);
  const file = folder && !path.isAbsolute(tracked) ? path.join(folder, path.basename(tracked)) : tracked;
  return [{ file, name, at, forWrite }];
}

export function backupsIn(record: JsonObject): Backup[] {
  if (record.type === 'file-history-delta') return backupOf(record.trackingPath, asObject(record.backup), true);
  const tracked = asObject(asObject(record.snapshot)?.trackedFileBackups) ?? {};
  return Object.entries(tracked).flatMap(([file, fields]) => backupOf(file, asObject(fields), false));
}

/** Null if it has been swept. A link could lead to any file, so none is followed. */
export function readBackup(transcript: string, name: string): Uint8Array | null {
  const folder = path.join(transcript, '../../../file-history', path.basename(transcript, '.jsonl'));
  const file = path.join(folder, name);
  const isPlain = statOrNull(folder, { follow: false })?.isDirectory() && statOrNull(file, { follow: false })?.isFile();
  const reading = isPlain ? readRegular(file) : null;
  return reading?.state === 'read' ? reading.bytes : null;
}
