import { win32 } from 'node:path';
import type { MemoryFile } from '../../src-shared/domain/model.ts';
import { fileTitle } from '../../src-shared/wording/phrases.ts';

const REFUSED_PATH = /^Cannot \w+ ((?:[A-Za-z]:)?[\\/].*?), because /s;

/**
 * Calls the file that an error is about by the name that the user knows.
 * Any other path, such as where a link leads, is part of the cause and stays.
 */
export function withFileName(message: string, files: readonly MemoryFile[]): string {
  const path = REFUSED_PATH.exec(message)?.[1] ?? files.find((file) => message.includes(file.path))?.path;
  if (path === undefined) return message;
  const file = files.find((each) => each.path === path);
  // Windows' rules know both kinds of separator.
  return message.replace(path, () => (file ? fileTitle(file) : win32.basename(path)));
}
