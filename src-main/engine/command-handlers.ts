/** One handler for each of `commandMethods`. */
import type { CommandMethodName } from '../../src-shared/api/command-methods.ts';
import type { Handlers } from '../../src-shared/api/methods.ts';
import type { DryRun } from '../../src-shared/api/views.ts';
import { FORGOTTEN_WARNING } from '../../src-shared/domain/storage.ts';
import { loadsFor } from '../claude/loading/loads.ts';
import { publicFile } from '../history/files.ts';
import type { History } from '../history/history.ts';
import { publicVersion } from '../history/versions.ts';
import type { VersionRecord } from '../history/versions.ts';
import { effectiveWrites, warningsOf } from '../repair/plan.ts';
import type { Plan } from '../repair/plan.ts';
import { refuseIfUnsafe } from '../repair/writing/apply.ts';
import { resolvePath } from '../system/paths.ts';
import { Refusal } from '../system/refusal.ts';
import { filesOfProject, logOf } from './answers/log.ts';
import { unifiedDiff } from './answers/unified-diff.ts';
import type { Side } from './answers/unified-diff.ts';
import { keep, stopKeeping } from './chosen-files.ts';
import type { Engine } from './engine.ts';
import { filesAt } from './files-at.ts';
import { forgetFiles } from './forget.ts';
import type { Mode } from './mode.ts';
import { planFor } from './plans.ts';

const NO_LIMIT = -1;

export function commandHandlersOf(engine: Engine, mode: Mode): Handlers<CommandMethodName> {
  const { history, machine } = engine;
  const { files, versions, blobs, incidents, search } = history;
  return {
    presentFiles: () => files.present().map(publicFile),
    fileAt: ({ path: given }) => {
      const [file, ...others] = filesAt(history, given);
      if (!file || others.some((other) => other.realPath !== file.realPath))
        throw new Refusal('Name one file, not a folder.');
      return publicFile(file);
    },
    filesOfProject: ({ folder }) => filesOfProject(engine, folder).map(publicFile),
    log: (query) => logOf(engine, query).map(publicVersion),
    allIncidents: () => [...incidents.allOpen(), ...incidents.latestClosed(NO_LIMIT)],
    searchAll: ({ text }) => {
      engine.tryStoring(() => search.catchUp());
      return search.find(text);
    },
    searchWords: ({ text, project, limit }) => {
      engine.tryStoring(() => search.catchUp());
      return search.findWords(text, { project, limit });
    },
    loadsIn: ({ folder }) => loadsFor(machine, resolvePath(folder)),
    bytes: ({ version: id }) => {
      const version = versions.get(id);
      return { version: publicVersion(version), bytes: blobs.get(version.sha256) };
    },
    unifiedDiff: ({ from, to }) => {
      const older = from === undefined ? versions.previous(versions.get(to)) : versions.get(from);
      return unifiedDiff(sideOf(history, older), sideOf(history, versions.get(to)));
    },
    forgetPath: ({ path: given }) => forgetFiles(engine, mode, filesAt(history, given), resolvePath(given)),
    keep: ({ path: given }) => keep(engine, mode, given),
    stopKeeping: ({ path: given }) => mode.exclusively(() => stopKeeping(engine, given)),
    dryRun: ({ repair }) => dryRun(engine, planFor(engine, repair)),
    carryOut: ({ repair, refuseForgotten }) =>
      mode.operate(() => {
        const plan = planFor(engine, repair);
        if (refuseForgotten) refuseIfForgotten(plan);
        return plan;
      }),
  };
}

function sideOf({ blobs }: History, version: VersionRecord | undefined): Side {
  if (!version) return { path: '', label: undefined, bytes: null };
  return { path: version.path, label: `version ${version.id}`, bytes: blobs.get(version.sha256) };
}

function refuseIfForgotten(plan: Plan): void {
  if (warningsOf(plan, effectiveWrites(plan)).includes(FORGOTTEN_WARNING))
    throw new Refusal(`${FORGOTTEN_WARNING} Nothing was written. Add --anyway to restore them.`);
}

export function dryRun(engine: Engine, plan: Plan): DryRun {
  refuseIfUnsafe(engine, plan);
  const planned = effectiveWrites(plan);
  const writes = planned.map(({ target, bytes }) => {
    const realPath = target.realPath === target.path ? null : target.realPath;
    const before: Side = { path: target.path, label: realPath ? `really ${realPath}` : undefined, bytes: target.bytes };
    return { path: target.path, realPath, diff: unifiedDiff(before, { ...before, bytes }) };
  });
  return { writes, notes: [...(plan.notes ?? []), ...warningsOf(plan, planned)] };
}
