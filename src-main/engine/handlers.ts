/** One handler for each entry of the method table. */

import path from 'node:path';
import type { EngineMethodName, Handlers } from '../../src-shared/api/methods.ts';
import type { Repair } from '../../src-shared/api/repair.ts';
import { folderWithKey, workFolders } from '../claude/work-folders.ts';
import { publicFile } from '../history/files.ts';
import { publicVersion } from '../history/versions.ts';
import { coworkAccounts } from '../incidents/tasks.ts';
import { checkUp } from '../inspect/doctor.ts';
import { planFix } from '../inspect/fixes.ts';
import { addPlace, newPlaces, planRelinkTo } from '../inspect/new-places.ts';
import { refuseIfUnsafe } from '../repair/apply.ts';
import { planBringBackLine, planBringBackLines } from '../repair/bring-back.ts';
import { previewOf } from '../repair/plan.ts';
import type { Plan } from '../repair/plan.ts';
import { planRecoverInto } from '../repair/recover-into.ts';
import { planRecover, planRecoverAll } from '../repair/recover.ts';
import { planRestore, planRestoreFolder } from '../repair/restore.ts';
import { planRevert } from '../repair/revert.ts';
import { planShare } from '../repair/share.ts';
import { planAdopt, planRefresh } from '../repair/task-copies.ts';
import { planUndo } from '../repair/undo.ts';
import { refuseIfUndoIsRedirected } from '../repair/wrong-file.ts';
import { Refusal } from '../system/refusal.ts';
import { inSlices } from '../system/slices.ts';
import { addPicked, chosenPaths, mute, retire, unlist } from './chosen-paths.ts';
import type { Engine } from './engine.ts';
import { exportHistory } from './export.ts';
import { forgetHandlersOf } from './forget-handlers.ts';
import { projectLoading } from './loading.ts';
import type { Mode } from './mode.ts';
import { notesOf, noteWithLinks } from './notes.ts';
import { operationSummary } from './operation-summary.ts';
import { statusOf } from './status.ts';
import { projectFolders, storeMap } from './store-map.ts';
import { activity, compare, timelinePage, versionText } from './timeline.ts';

const CLOSED_INCIDENTS = 200;
const SEARCH_CATCH_UP_MS = 1000;
const VERIFY_SLICE_MS = 20;

export function planFor(engine: Engine, repair: Repair): Plan {
  switch (repair.kind) {
    case 'restore':
      return planRestore(engine, repair.version);
    case 'recover':
      if (repair.into === undefined) return planRecover(engine, repair.incident, repair.lines);
      if (repair.lines) throw new Refusal('Only the whole text can go into another folder, not single lines.');
      return planRecoverInto(engine, repair.incident, folderWithKey(engine.locations, repair.into));
    case 'recover-all':
      return planRecoverAll(engine, repair.incidents);
    case 'undo':
      // First, since a merge with the wrong file would be refused for a less telling reason.
      refuseIfUndoIsRedirected(engine, repair.operation);
      return planUndo(engine, repair.operation);
    case 'revert':
      return planRevert(engine, repair.version);
    case 'lines':
      return planBringBackLines(engine, repair.version, repair.numbers);
    case 'line':
      return planBringBackLine(engine, repair.version, repair.text);
    case 'folder': {
      const file = engine.history.files.get(repair.file).path;
      const folder = engine.locations.layout.placeOf(file)?.folder ?? path.dirname(file);
      return planRestoreFolder(engine, engine.history.files.under(folder + path.sep), Date.parse(repair.at));
    }
    case 'share':
      return planShare(engine, repair.version, repair.folder, repair.lines);
    case 'adopt':
      return planAdopt(engine, repair.version, repair.lines);
    case 'fix':
      return planFix(engine, repair.fix, repair.file);
    case 'relink':
      return planRelinkTo(engine, repair.file, repair.to);
    case 'refresh':
      return planRefresh(engine, repair.file, repair.keep);
  }
}

export function handlersOf(engine: Engine, mode: Mode): Handlers<EngineMethodName> {
  const { history, machine } = engine;
  const { files, versions, incidents } = history;
  return {
    ...forgetHandlersOf(engine, mode),
    status: () => statusOf(engine, mode.watching),
    projects: () => files.projects(),
    storeMap: () => storeMap(engine),
    projectFolders: () => projectFolders(engine),
    workFolders: () => workFolders(engine.locations, machine.home),
    notes: ({ project }) => notesOf(history, project),
    note: ({ file }) => noteWithLinks(history, file),
    files: ({ filter }) => files.matching(filter).map(publicFile),
    timeline: ({ filter, before, limit }) => timelinePage(history, filter, before, limit),
    activity: ({ filter }) => activity(history, filter, machine.now()),
    versions: ({ file, before, limit }) => versions.ofFile(file, before, limit).map(publicVersion),
    text: ({ version }) => versionText(history, version),
    compare: ({ from, to }) => compare(history, from, to),
    incidents: ({ closed }) => [...incidents.allOpen(), ...(closed ? incidents.latestClosed(CLOSED_INCIDENTS) : [])],
    incident: ({ incident }) => incidents.get(incident),
    dismiss: ({ incident }) => {
      if (incidents.get(incident).state === 'open') incidents.close(incident, 'dismissed', machine.now());
      return incidents.get(incident);
    },
    preview: ({ repair }) => {
      const plan = planFor(engine, repair);
      refuseIfUnsafe(engine, plan);
      return previewOf(plan);
    },
    repair: ({ repair, token }) => mode.operate(() => planFor(engine, repair), token),
    undo: ({ operation }) => mode.operate(() => planFor(engine, { kind: 'undo', operation })),
    operations: ({ limit }) => history.operations.latest(limit).map(({ id }) => operationSummary(history, id)),
    guard: ({ file, on }) => {
      files.setGuarded(files.get(file), on);
      return publicFile(files.get(file));
    },
    tasks: () => coworkAccounts(engine),
    search: ({ text, limit }) => {
      history.search.catchUp(SEARCH_CATCH_UP_MS);
      return history.search.find(text, limit);
    },
    loads: ({ project, folder }) => projectLoading(engine, project, folder),
    doctor: () => checkUp(engine),
    newPlaces: () => newPlaces(engine),
    addPlace: ({ folder }) => addPlace(engine, folder),
    verify: () => inSlices(history.verify(), VERIFY_SLICE_MS),
    exportTo: ({ folder }) => exportHistory(engine, folder),
    settings: () => engine.settings.current,
    changeSettings: ({ change }) => engine.settings.change(change),
    chosenPaths: () => chosenPaths(engine),
    mute: ({ file, on }) => mute(engine, file, on),
    retire: ({ project }) => retire(engine, project),
    addPicked: ({ what, path: picked }) => addPicked(engine, what, picked),
    unlist: ({ list, id }) => unlist(engine, list, id),
    resetDesktopExecutable: () => engine.settings.change({ desktopExecutable: null }),
  };
}
