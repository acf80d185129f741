import path from 'node:path';
import type { FileRecord } from '../history/files.ts';
import type { History } from '../history/history.ts';
import { WAITING } from '../history/imports.ts';
import { realPathOf } from '../system/files.ts';
import { resolvePath } from '../system/paths.ts';
import { Refusal } from '../system/refusal.ts';

/** The file at a path, by Claude's address or by where that leads, or all the files in a folder. */
export function filesAt(history: History, given: string): FileRecord[] {
  const files = history.files.withImported;
  const file = given.startsWith(WAITING) ? given : resolvePath(given);
  const exact = files.at(file);
  const inside = exact ? [exact] : files.under(file + path.sep);
  const real = realPathOf(file);
  const found = inside.length ? inside : files.all().filter((each) => each.realPath === real);
  if (found.length === 0) throw new Refusal(`There is no history of ${file}. “stillkept files” lists what is kept.`);
  return found;
}
