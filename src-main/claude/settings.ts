/** Claude Code's settings files, as far as they decide where memory is. */
import path from 'node:path';
import { asText, parseObject, readText } from '../files.ts';

/** `~` expands; a relative path is ignored, as Claude Code ignores it. */
export function customMemoryFolder(settingsFile: string, home: string): string | null {
  const folder = asText(parseObject(readText(settingsFile))?.autoMemoryDirectory)?.replace(/^~(?=[\\/])/, () => home);
  return folder && path.isAbsolute(folder) && !folder.includes('\0') ? path.resolve(folder) : null;
}
