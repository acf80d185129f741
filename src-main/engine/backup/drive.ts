/** Tells a drive that is away from a backup that was deleted. Nothing here blocks, since a network disk can hang. */
import fs from 'node:fs/promises';
import path from 'node:path';
import { BACKUP_FOLDER } from './manifest.ts';

export interface FolderId {
  readonly dev: number;
  readonly ino: number;
}

export async function folderIdOf(folder: string): Promise<FolderId | null> {
  const stats = await fs.stat(folder).catch(() => null);
  return stats?.isDirectory() ? { dev: stats.dev, ino: stats.ino } : null;
}

/** It holds backups, or is the very folder that did. A bare mount point is neither, nor is another drive in its place. */
export async function isThere(folder: string, known: FolderId | undefined): Promise<boolean> {
  if (await folderIdOf(path.join(folder, BACKUP_FOLDER))) return true;
  if (!known) return holdsSomething(folder);
  const now = await folderIdOf(folder);
  return now?.dev === known.dev && now.ino === known.ino;
}

/** When the user names the folder again, it is enough that it holds something, or that its disk is here. */
export async function mayStartAgain(folder: string, known: FolderId): Promise<boolean> {
  if (await holdsSomething(folder)) return true;
  const nearest = (await folderIdOf(folder)) ?? (await folderIdOf(path.dirname(folder)));
  return nearest?.dev === known.dev;
}

/** Of these computers' folders, those that hold something, and those whose drive is away. */
export async function mayRemain(folders: readonly string[]): Promise<string[]> {
  const remaining: string[] = [];
  for (const folder of folders) {
    const chosen = path.dirname(path.dirname(folder));
    if ((await holdsSomething(folder)) || !(await holdsSomething(chosen))) remaining.push(folder);
  }
  return remaining;
}

async function holdsSomething(folder: string): Promise<boolean> {
  return (await fs.readdir(folder).catch(() => [])).length > 0;
}
