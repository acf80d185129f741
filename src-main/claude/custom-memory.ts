/** The folder that `autoMemoryDirectory` names. */
import path from 'node:path';
import { readText } from '../system/files.ts';
import { asText, parseObject } from '../system/json.ts';
import { resolvePath } from '../system/paths.ts';

/** `~` expands; a relative path is ignored, as Claude Code ignores it. */
export function expandFolder(setting: unknown, home: string): string | null {
  const folder = asText(setting)?.replace(/^~(?=[\\/])/, () => home);
  return folder && path.isAbsolute(folder) && !folder.includes('\0') ? resolvePath(folder) : null;
}

export function customMemoryFolder(settingsFile: string, home: string): string | null {
  return expandFolder(parseObject(readText(settingsFile))?.autoMemoryDirectory, home);
}
