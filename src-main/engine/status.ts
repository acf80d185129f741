import path from 'node:path';
import type { Status } from '../../src-shared/model.ts';
import { SESSIONS_FOLDER } from '../claude/roots.ts';
import { isFolder } from '../files.ts';
import { staleTaskNotices } from '../incidents/tasks.ts';
import { usesCowork } from '../presence/lookout.ts';
import type { Engine } from './engine.ts';

export function statusOf(engine: Engine, watching: boolean): Status {
  const { history, atlas } = engine;
  const { problems, degraded } = engine.condition('health');
  const place = (label: string, folder: string): Status['lookedIn'][number] => ({
    label,
    path: folder,
    found: isFolder(folder),
  });
  return {
    watching,
    degraded: watching ? degraded : null,
    files: history.files.countPresent(),
    openIncidents: history.incidents.countOpen(),
    desktop: engine.condition('desktop'),
    usesCowork: usesCowork(engine),
    staleTasks: staleTaskNotices(history, atlas),
    problems: [
      ...engine.mishaps.map(({ path: file, message }) => ({ path: file, message })),
      ...engine.settings.problems,
      ...problems,
    ],
    lookedIn: [
      ...atlas.configFolders.map((folder) => place('Claude Code', folder)),
      ...atlas.desktopRoots.map((root) => place('Cowork', path.join(root, SESSIONS_FOLDER))),
    ],
  };
}
