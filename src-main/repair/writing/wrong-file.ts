/** Refuses to write through a path that has come to lead to another file than the one that the text came from. */
import path from 'node:path';
import type { Id } from '../../../src-shared/domain/model.ts';
import type { Loss } from '../../history/incidents.ts';
import { cameFromElsewhere } from '../../history/redirects.ts';
import { isWithin, realPathOf } from '../../system/files.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import { hashOf } from '../plan.ts';
import type { Plan, PlannedWrite } from '../plan.ts';
import { inspectTarget, leavesProject } from '../target.ts';
import type { Target } from '../target.ts';

function wrongFile({ path: file, realPath }: Target): Refusal {
  return new Refusal(
    `Cannot write ${file}, because it now leads to another file than before: ${realPath}. ` +
      'Nothing was written. Remove the link and try again, or copy the text from the history.',
  );
}

/** Without a link there is no other file to harm, even where there was one before. The home folder may be a link. */
function isLinked({ machine }: RepairContext, { path: file, realPath }: Target): boolean {
  const { home } = machine;
  const direct = isWithin(home, file) ? path.join(realPathOf(home), path.relative(home, file)) : file;
  return realPath !== direct;
}

function isForeign({ history }: RepairContext, target: Target, version: Id): boolean {
  const file = history.files.at(target.path);
  return file !== undefined && cameFromElsewhere(history, file, version, target);
}

export function refuseIfWrongFile(context: RepairContext, plan: Plan): void {
  if (plan.undoes !== undefined) return refuseIfUndoIsRedirected(context, plan.undoes);
  const losses = (plan.incidents ?? []).flatMap((incident) => context.history.incidents.losses(incident));
  const lossesByFile = Map.groupBy(losses, (loss) => loss.fileId);
  for (const write of plan.writes) {
    const { target, bytes } = write;
    if (target.sha256 === hashOf(bytes) || !isLinked(context, target)) continue;
    if (sourcesOf(context, lossesByFile, write).some((version) => isForeign(context, target, version)))
      throw wrongFile(target);
  }
}

export function refuseIfUndoIsRedirected(context: RepairContext, operation: Id): void {
  const { operations, versions } = context.history;
  for (const step of operations.steps(operation)) {
    if (realPathOf(step.path) === step.realPath) continue;
    const target = inspectTarget(context, step.path);
    if (!isLinked(context, target)) continue;
    const written = versions.writtenBy(operation).find((version) => version.path === step.path);
    if (!written || isForeign(context, target, written.id)) throw wrongFile(target);
  }
}

/** The versions of the written path that must have been read from the file which it leads to now. */
function sourcesOf(
  context: RepairContext,
  lossesByFile: ReadonlyMap<Id, readonly Loss[]>,
  { target, bytes, from }: PlannedWrite,
): Id[] {
  const { files, versions } = context.history;
  const file = files.at(target.path);
  if (!file) return [];
  const losses = lossesByFile.get(file.id) ?? [];
  const named = [...losses.map((loss) => loss.before), ...(from === undefined ? [] : [from])]
    .map((id) => versions.get(id))
    .filter((version) => version.fileId === file.id);
  if (named.length > 0) return named.map((version) => version.id);

  const all = versions.ofFile(file.id);
  const hash = hashOf(bytes);
  const same = all.find((version) => version.sha256 === hash);
  if (same) return [same.id];
  // New text is meant for the file that was first known, and must not follow a project's new link out of the project.
  const first = all.at(-1);
  return first && leavesProject(context, target) ? [first.id] : [];
}
