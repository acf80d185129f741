/** What loads in one of a project's folders, tied to the history. */
import type { ProjectLoading } from '../../../src-shared/domain/loading.ts';
import type { Id } from '../../../src-shared/domain/model.ts';
import { loadsFor } from '../../claude/loading/loads.ts';
import { isFolder } from '../../system/files.ts';
import type { Engine } from '../engine.ts';

export function projectLoading({ history, locations, machine }: Engine, project: Id, place = 0): ProjectLoading {
  const root = history.files.projects().find(({ id }) => id === project)?.folder;
  if (!root) throw new Error('Stillkept does not know where this project’s folder is.');
  locations.held.refuseWhileHolding();
  const launches = [...locations.folders.all].filter(([each, known]) => known.root === root && isFolder(each));
  const folders = [...new Set([root, ...launches.map(([each]) => each).toSorted()])];
  const folder = folders[place];
  if (!folder) throw new Error('That folder is no longer part of this project.');

  const loading = loadsFor(machine, folder);
  const marked = <Entry extends { readonly path: string }>(entries: readonly Entry[]): Entry[] =>
    entries.map((entry) => ({ ...entry, file: history.files.at(entry.path)?.id }));
  const { files, later, agents, skipped } = loading;
  return {
    folders,
    loading: {
      ...loading,
      files: marked(files),
      later: marked(later),
      agents: marked(agents),
      skipped: marked(skipped),
    },
  };
}
