/** Instruction files below the launch folder, which load once Claude works there. */
import path from 'node:path';
import type { LaterFile } from '../../../src-shared/domain/loading.ts';
import { statOrNull } from '../../system/files.ts';
import { entriesOf, walkFolder } from './rules.ts';

const MOST_ENTRIES = 50_000;
const MOST_FOLDERS = 3000;
const PASSED_OVER = /^(?:\..*|node_modules|__pycache__|venv)$/;

/** Nearest first, so that a search that gives up has found the likeliest. Links to folders are not followed. */
export function searchSubfolders(top: string, names: readonly string[]): { found: LaterFile[]; isComplete: boolean } {
  const found: LaterFile[] = [];
  const folders = [top];
  let left = MOST_ENTRIES;
  for (const [visited, folder] of folders.entries()) {
    if (visited >= MOST_FOLDERS || left <= 0) return { found, isComplete: false };
    const entries = entriesOf(folder, left);
    left -= entries.length;
    const below = entries.filter((entry) => entry.isDirectory() && !PASSED_OVER.test(entry.name));
    folders.push(...below.map((entry) => path.join(folder, entry.name)).toSorted());
    if (folder === top) continue;
    const walk = walkFolder(path.join(folder, '.claude', 'rules'), left);
    left -= walk.entries;
    const rules = walk.files.filter((file) => file.endsWith('.md'));
    for (const file of [...names.map((name) => path.join(folder, name)), ...rules]) {
      const stats = statOrNull(file);
      if (stats?.isFile() && stats.size > 0) found.push({ path: file, when: { type: 'subfolder', folder } });
    }
  }
  return { found, isComplete: left > 0 };
}
