/**
 * Most Cowork sessions never run again, and each would take two watches. The copy in a dormant one is left to the scan
 * until its record changes, and is checked whenever the shared file is written.
 */
import type fs from 'node:fs';
import path from 'node:path';
import { isFolder, namesIn } from '../system/files.ts';

const DORMANT_MS = 14 * 86_400_000;
const COPY = path.join(path.sep, '.claude', 'CLAUDE.md');

export function isLongUntouched(stats: fs.Stats | null): stats is fs.Stats {
  return stats !== null && stats.isFile() && Date.now() - stats.mtimeMs > DORMANT_MS;
}

/** A session's folder is named after its record, or after the first 8 digits of its id. */
export function sessionFoldersOf(record: string): string[] {
  const named = record.slice(0, -'.json'.length);
  const start = named.lastIndexOf(path.sep) + 1;
  return [named, named.slice(0, start) + named.slice(start + 'local_'.length).slice(0, 8)];
}

export function copyIn(sessionFolder: string): string {
  return sessionFolder + COPY;
}

/** A session in which a skill was made is never dormant. */
export function hasSkills(sessionFolder: string): boolean {
  const skills = path.join(sessionFolder, '.claude', 'skills');
  return isFolder(skills) && namesIn(skills).length > 0;
}
