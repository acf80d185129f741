/** Finds the memory that a session's project had before it moved. In doubt it finds none: it may be another project's. */
import path from 'node:path';
import type { Loading } from '../../../src-shared/domain/loading.ts';
import { areSimilarNames } from '../../../src-shared/text/names.ts';
import { formerRootOf, projectKey } from '../../claude/project-key.ts';
import { configFolder } from '../../claude/roots.ts';
import { launchFolderOf } from '../../claude/transcripts.ts';
import type { Glance } from '../../history/glance.ts';
import { isGone, namesIn, readRegular, realPathOf, sha256, statOrNull } from '../../system/files.ts';
import type { Machine } from '../../system/machine.ts';

export interface LeftBehind {
  readonly folder: string;
  readonly notes: number;
}

export function memoryLeftBehind(
  machine: Machine,
  loading: Loading,
  glance: Glance | null,
  retired: readonly string[],
): LeftBehind[] {
  const { memoryDir, root, folder, brokenSettings } = loading;
  if (!memoryDir || brokenSettings.length > 0) return [];
  const projects = path.join(configFolder(machine), 'projects');
  const memoryOf = (owner: string): string => path.join(projects, projectKey(owner, machine.platform), 'memory');
  const hasOwnNotes = notesIn(memoryDir).length > 0;
  const instructions = readRegular(path.join(root, 'CLAUDE.md'));
  const hash = instructions.state === 'read' && instructions.bytes.length > 0 ? sha256(instructions.bytes) : null;

  function becameThisProject(gone: string): boolean {
    const isSame =
      path.basename(gone) === path.basename(root) ||
      (hash !== null && glance?.lastHashOf(path.join(gone, 'CLAUDE.md')) === hash);
    const isRenamed =
      path.dirname(gone) === path.dirname(root) && areSimilarNames(path.basename(gone), path.basename(root));
    if (!(isSame || isRenamed) || !isGone(gone)) return false;
    // Two projects whose memories were written side by side are two projects.
    return (
      !hasOwnNotes || (isSame && timesOf(memoryOf(gone)).every((time) => time <= Math.min(...timesOf(memoryDir ?? ''))))
    );
  }

  const known = new Set([...(glance?.projectRoots() ?? []), ...namesakesIn(projects, root)]);
  // The project's own keys count too: a new repository around it, or a new setting, gives it another memory folder.
  const owners = [folder, root, formerRootOf(loading) ?? root, ...[...known].filter(becameThisProject)];
  const settled = new Set([realPathOf(memoryDir), ...(glance?.relinkedFolders() ?? [])]);
  return [...new Set(owners.filter((owner) => !retired.includes(owner)).map(memoryOf))]
    .filter((memory) => !settled.has(realPathOf(memory)) && !retired.includes(path.dirname(memory)))
    .map((memory) => ({ folder: memory, notes: notesIn(memory).length }))
    .filter(({ notes }) => notes > 0);
}

/** From the transcripts, for a project that came and went while Stillkept was closed. */
function namesakesIn(projects: string, root: string): string[] {
  const ending = projectKey(`/${path.basename(root)}`);
  return namesIn(projects)
    .filter((key) => key.endsWith(ending))
    .flatMap((key) => {
      const transcript = namesIn(path.join(projects, key)).find((name) => name.endsWith('.jsonl'));
      return (transcript && launchFolderOf(path.join(projects, key, transcript))) || [];
    });
}

function notesIn(folder: string): string[] {
  return namesIn(folder).filter((name) => name.endsWith('.md'));
}

function timesOf(folder: string): number[] {
  return notesIn(folder).map((name) => statOrNull(path.join(folder, name))?.mtimeMs ?? 0);
}
