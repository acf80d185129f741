/** An app does not see the `CLAUDE_CONFIG_DIR` of a shell, but people nearly always point it at a `~/.claude*` folder. */
import path from 'node:path';
import { namesIn, realPathOf } from '../system/files.ts';
import type { Machine } from '../system/machine.ts';
import { configFolder, isConfigFolder } from './roots.ts';

/** Those that look like Claude Code's, and lead neither to its usual folder nor to one of `known`. Each is given once. */
export function otherConfigFolders(machine: Machine, known: readonly string[]): string[] {
  const taken = new Set([configFolder(machine), ...known].map(realPathOf));
  const names = namesIn(machine.home).filter((name) => name.startsWith('.claude'));
  const others: string[] = [];
  for (const name of names.toSorted()) {
    const folder = path.join(machine.home, name);
    const real = realPathOf(folder);
    if (taken.has(real) || !isConfigFolder(folder)) continue;
    taken.add(real);
    others.push(folder);
  }
  return others;
}
