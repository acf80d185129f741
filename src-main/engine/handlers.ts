/** One handler for each entry of the method table. */
import type { EngineMethodName, Handlers, Repair } from '../../src-shared/api.ts';
import type { Outcome } from '../../src-shared/views.ts';
import { publicFile } from '../history/files.ts';
import { publicVersion } from '../history/versions.ts';
import { previewOf } from '../repair/plan.ts';
import type { Plan } from '../repair/plan.ts';
import { planRestore, planRevert, planUndo } from '../repair/restore.ts';
import type { Engine } from './engine.ts';
import { statusOf } from './status.ts';
import { activity, compare, timelinePage, versionText } from './timeline.ts';

const CLOSED_INCIDENTS = 200;

/** What differs between the watching engine and a one-shot command. */
export interface Mode {
  readonly watching: boolean;
  /** Plans and applies under the `work` lock, and resolves once the history shows the result. */
  operate(plan: () => Plan, token?: string): Promise<Outcome>;
}

function planFor(engine: Engine, repair: Repair): Plan {
  switch (repair.kind) {
    case 'restore':
      return planRestore(engine, repair.version);
    case 'revert':
      return planRevert(engine, repair.incident);
  }
}

export function handlersOf(engine: Engine, mode: Mode): Handlers<EngineMethodName> {
  const { history, machine } = engine;
  const { files, versions, incidents } = history;
  return {
    status: () => statusOf(engine, mode.watching),
    projects: () => files.projects(),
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
    preview: ({ repair }) => previewOf(planFor(engine, repair)),
    repair: ({ repair, token }) => mode.operate(() => planFor(engine, repair), token),
    undo: ({ operation }) => mode.operate(() => planUndo(engine, operation)),
  };
}
