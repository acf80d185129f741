/** One handler for each entry of the method table. */

import type { EngineMethodName, Handlers } from '../../src-shared/api/methods.ts';
import { workFolders } from '../claude/work-folders.ts';
import { publicFile } from '../history/files.ts';
import { publicVersion } from '../history/versions.ts';
import { coworkAccounts } from '../incidents/tasks.ts';
import { checkUp } from '../inspect/doctor.ts';
import { addPlace, newPlaces } from '../inspect/new-places.ts';
import { previewOf } from '../repair/plan.ts';
import { refuseIfUnsafe } from '../repair/writing/apply.ts';
import { inSlices } from '../system/slices.ts';
import { projectLoading } from './answers/loading.ts';
import { notesOf, noteWithLinks } from './answers/notes.ts';
import { operationSummary } from './answers/operation-summary.ts';
import { statusOf } from './answers/status.ts';
import { projectFolders, storeMap } from './answers/store-map.ts';
import { activity, compare, timelinePage, versionText } from './answers/timeline.ts';
import { backupHandlersOf } from './backup/handlers.ts';
import { blameHandlersOf } from './blame/handlers.ts';
import { addOffered, addPicked, chosenPaths, mute, offeredFolders, retire, unlist } from './chosen-paths.ts';
import { commandHandlersOf } from './command-handlers.ts';
import { connectionHandlersOf } from './connection/handlers.ts';
import { editingHandlersOf } from './editing-handlers.ts';
import type { Engine } from './engine.ts';
import { exportHistory } from './export.ts';
import { forgetHandlersOf } from './forget-handlers.ts';
import { importHandlersOf } from './import/handlers.ts';
import { Importer } from './import/importer.ts';
import type { Mode } from './mode.ts';
import type { Backfill } from './past/backfill.ts';
import { pastHandlersOf } from './past/handlers.ts';
import { planFor } from './plans.ts';
import { reviewHandlersOf } from './review/handlers.ts';
import { windowHandlersOf } from './window-handlers.ts';

const CLOSED_INCIDENTS = 200;
const INDEX_SLICE_MS = 30;
const VERIFY_SLICE_MS = 20;
const CHECK_UP_SLICE_MS = 20;

export function handlersOf(
  engine: Engine,
  mode: Mode,
  backfill?: Backfill,
  importer = new Importer(engine, mode),
): Handlers<EngineMethodName> {
  const { history, machine } = engine;
  const { files, versions, incidents } = history;
  return {
    ...backupHandlersOf(engine),
    ...blameHandlersOf(engine),
    ...commandHandlersOf(engine, mode),
    ...connectionHandlersOf(engine, mode),
    ...editingHandlersOf(engine),
    ...forgetHandlersOf(engine, mode),
    ...importHandlersOf(engine, mode, importer),
    ...pastHandlersOf(engine, mode, backfill),
    ...reviewHandlersOf(engine, mode),
    ...windowHandlersOf(engine),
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
    versions: ({ file, before, limit }) => versions.allOfFile(file, before, limit).map(publicVersion),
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
    search: async ({ text, project, limit }) => {
      await inSlices(history.search.catchUpInSteps(INDEX_SLICE_MS), INDEX_SLICE_MS).catch((error: unknown) =>
        engine.noteStorageFault(error),
      );
      return history.search.findAsTyped(text, { project, limit });
    },
    loads: ({ project, folder }) => projectLoading(engine, project, folder),
    doctor: () => inSlices(checkUp(engine), CHECK_UP_SLICE_MS),
    newPlaces: () => newPlaces(engine),
    addPlace: ({ folder }) => addPlace(engine, folder),
    verify: async () => {
      const found = await inSlices(history.verify(), VERIFY_SLICE_MS);
      return engine.setAside.length > 0 ? { ...found, ok: false, databaseSound: false } : found;
    },
    exportTo: ({ folder }) => exportHistory(engine, folder),
    settings: () => engine.settings.current,
    changeSettings: ({ change }) => engine.settings.change(change),
    chosenPaths: () => chosenPaths(engine),
    mute: ({ file, on }) => mute(engine, file, on),
    retire: ({ project }) => retire(engine, project),
    addPicked: ({ what, path: picked }) => addPicked(engine, what, picked),
    offeredFolders: () => offeredFolders(engine),
    addOffered: ({ id }) => addOffered(engine, id),
    unlist: ({ list, id }) => unlist(engine, list, id),
    resetDesktopExecutable: () => engine.settings.change({ desktopExecutable: null }),
  };
}
