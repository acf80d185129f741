/** From the folders that are known to the anchors on which the layout hangs. */

import path from 'node:path';
import { ancestorsOf, isWithin } from '../system/files.ts';
import type { HeldFolders } from './held-folders.ts';
import type { Anchor } from './layout.ts';
import type { Memo } from './memo.ts';
import type { Retirement } from './retirement.ts';
import { SESSIONS_FOLDER } from './roots.ts';

export interface KnownFolder {
  /** The folder whose memory it reads: itself, or its repository. */
  readonly root: string;
  /** For a folder that is not its own root: the checkout that it is in, which is the root or a worktree. */
  readonly checkout?: string;
  /** Only the settings name it, so it is forgotten when they no longer do. */
  readonly isExtra?: true;
}

interface Known {
  readonly configFolders: string[];
  readonly desktopRoots: string[];
  readonly folders: Memo<KnownFolder>;
  readonly memoryFolders: Memo<{ readonly project: string | null }>;
  readonly held: HeldFolders;
  readonly retirement: Retirement;
}

export function anchorsOf(known: Known, stateFiles: readonly string[]): Anchor[] {
  const of = (kind: Anchor['kind'], paths: Iterable<string>): Anchor[] =>
    Array.from(new Set(paths), (each) => ({ kind, path: each }));
  const { configFolders, desktopRoots, folders, memoryFolders, held, retirement } = known;
  const cowork = desktopRoots.map((root) => path.join(root, SESSIONS_FOLDER));
  const memory = [...memoryFolders.all].filter(([, { project }]) => !project || !retirement.covers(project));
  // A session in a subfolder of a repository makes the repository a project too.
  const projects = new Set(
    [...folders.all]
      .filter(([folder]) => !retirement.covers(folder))
      .flatMap(([folder, { root }]) => (isWithin(root, folder) ? [folder, root] : folder)),
  );
  return [
    ...of('config', configFolders),
    ...of('state', stateFiles),
    ...of('cowork', cowork),
    ...of('project', projects),
    ...of('parent', new Set([...projects].flatMap(ancestorsOf)).difference(projects)),
    ...of(
      'memory',
      memory.map(([folder]) => folder).filter((folder) => !held.covers(folder)),
    ),
    ...of('retired', retirement.memoryIn(configFolders, cowork)),
  ];
}
