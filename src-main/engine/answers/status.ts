import fs from 'node:fs';
import path from 'node:path';
import { NOT_STORING } from '../../../src-shared/api/views.ts';
import type { Status } from '../../../src-shared/domain/model.ts';
import { needsAttention } from '../../../src-shared/domain/open-alerts.ts';
import { SESSIONS_FOLDER } from '../../claude/roots.ts';
import { storageFault } from '../../history/faults.ts';
import { staleTaskNotices } from '../../incidents/tasks.ts';
import { usesCowork } from '../../presence/desktop-monitor.ts';
import { dataFolder } from '../../system/data-folder.ts';
import { isFolder } from '../../system/files.ts';
import type { Engine } from '../engine.ts';
import { storageOf, storageProblems } from '../storage.ts';

export function statusOf(engine: Engine, watching: boolean): Status {
  const { history, locations } = engine;
  const { problems } = engine.condition('health');
  const folder = dataFolder(engine.machine);
  const fault = storageFaultOf(engine);
  const place = (label: string, root: string): Status['lookedIn'][number] => ({
    label,
    path: root,
    found: isFolder(root),
  });
  const storage = storageOf(engine);
  const degraded = fault ? NOT_STORING : engine.degraded;
  const consequence = watching ? 'New versions wait in memory meanwhile.' : 'No new version is kept meanwhile.';
  return {
    watching,
    pausedUntil: engine.pausedUntil,
    settingsProblem: engine.settings.problems[0] ?? null,
    storage,
    backup: engine.backups.state,
    degraded: watching ? degraded : null,
    files: history.files.countPresent(),
    openIncidents: history.incidents.countOpen(),
    alerts: history.incidents.allOpen().filter(needsAttention).length,
    desktop: engine.condition('desktop'),
    usesCowork: usesCowork(engine),
    staleTasks: staleTaskNotices(engine),
    problems: [
      ...(fault ? [{ path: folder, message: `${fault} ${consequence}` }] : []),
      ...engine.pastProblems.map(({ path: file, message }) => ({ path: file, message })),
      ...engine.settings.problems,
      ...locations.problems,
      ...storageProblems(storage),
      ...engine.backups.problems,
      ...problems,
    ],
    lookedIn: [
      ...locations.configFolders.map((root) => place('Claude Code', root)),
      ...locations.desktopRoots.map((root) => place('Cowork', path.join(root, SESSIONS_FOLDER))),
    ],
  };
}

/** Why nothing can be stored just now, whether or not this process has tried. */
export function storageFaultOf(engine: Engine): string | null {
  return engine.storageFault ?? engine.history.readOnlyCause ?? fullDisk(dataFolder(engine.machine));
}

/** A watcher in another process cannot record that the disk is full, so look at the disk itself. */
function fullDisk(folder: string): string | null {
  const { bavail, blocks } = fs.statfsSync(folder);
  return blocks > 0 && bavail === 0 ? storageFault(folder, 'its disk is full').message : null;
}
