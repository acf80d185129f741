/** Tells a drive that is away from a backup that was deleted. Nothing here blocks, since a network disk can hang. */
import fs from 'node:fs/promises';
import path from 'node:path';
import { parseObject } from '../../system/json.ts';
import { BACKUP_FOLDER, computerFolder, MANIFEST_FILE, manifestSchema } from './manifest.ts';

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

/** The computers' folders in `chosen` whose manifest names this host and this home. */
export async function backupsMadeAt(chosen: string, { host, home }: { host: string; home: string }): Promise<string[]> {
  const found: string[] = [];
  for (const id of await fs.readdir(path.join(chosen, BACKUP_FOLDER)).catch(() => [])) {
    const folder = computerFolder(chosen, id);
    const file = path.join(folder, MANIFEST_FILE);
    if (!(await fs.stat(file).catch(() => null))?.isFile()) continue;
    const text = await fs.readFile(file, 'utf8').catch(() => null);
    const manifest = manifestSchema.safeParse(parseObject(text)).data;
    if (manifest && plainHost(manifest.computer.name ?? '') === plainHost(host) && manifest.places.home === home)
      found.push(folder);
  }
  return found;
}

/** A Mac takes its domain, and the case of its name, from the network that it is on. */
function plainHost(host: string): string {
  return host.replace(/\..*/, '').toLowerCase();
}

async function holdsSomething(folder: string): Promise<boolean> {
  return (await fs.readdir(folder).catch(() => [])).length > 0;
}
