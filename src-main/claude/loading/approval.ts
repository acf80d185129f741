/** Whether the user has let a project import files from outside the launch folder. */
import path from 'node:path';
import { asObject, signatureOf, statOrNull } from '../../system/files.ts';
import type { Machine } from '../../system/machine.ts';
import { stateFile } from '../roots.ts';
import { projectsInState } from '../state-file.ts';

/** The state file can be very large, and is asked about for one project after another. */
let latest: { readonly signature: string; readonly roots: ReadonlySet<string> } | null = null;

export function approvesOutsideFiles(machine: Machine, root: string): boolean {
  const file = stateFile(machine);
  const stats = statOrNull(file);
  if (!stats) return false;
  if (latest?.signature !== signatureOf(stats)) {
    const projects = Object.entries(projectsInState(file));
    const approved = projects.filter(([, project]) => asObject(project)?.hasClaudeMdExternalIncludesApproved);
    latest = { signature: signatureOf(stats), roots: new Set(approved.map(([folder]) => path.normalize(folder))) };
  }
  return latest.roots.has(root);
}
