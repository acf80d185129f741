/** Whether the user has let a project import files from outside the launch folder. */
import { signatureOf, statOrNull } from '../../system/files.ts';
import type { Machine } from '../../system/machine.ts';
import { composed } from '../../system/paths.ts';
import { stateFile } from '../roots.ts';
import { absolutePaths } from '../spaces.ts';
import { readState } from '../state-file.ts';

/** The state file can be very large, and is asked about for one project after another. */
let latest: { readonly signature: string; readonly roots: ReadonlySet<string> } | null = null;

export function approvesOutsideFiles(machine: Machine, root: string): boolean {
  const file = stateFile(machine);
  const stats = statOrNull(file);
  if (!stats) return false;
  if (latest?.signature !== signatureOf(stats)) {
    const state = readState(file);
    const roots = absolutePaths(typeof state === 'string' ? [] : state.approved, file, machine.platform);
    latest = { signature: signatureOf(stats), roots: new Set(roots) };
  }
  return latest.roots.has(composed(root, machine.platform));
}
