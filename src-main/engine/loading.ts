/** What loads in one of a project's folders, tied to the history. */
import type { ProjectLoading } from '../../src-shared/loading.ts';
import type { Id } from '../../src-shared/model.ts';
import { loadsFor } from '../claude/loading/loads.ts';
import { isFolder } from '../files.ts';
import type { Engine } from './engine.ts';

export function projectLoading({ history, atlas, machine }: Engine, project: Id, place = 0): ProjectLoading {
  const root = history.files.projects().find(({ id }) => id === project)?.folder;
  if (!root) throw new Error('Stillkept does not know where this project’s folder is.');
  atlas.held.refuseWhileHolding();
  const launches = [...atlas.folders.all].filter(([each, known]) => known.root === root && isFolder(each));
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
