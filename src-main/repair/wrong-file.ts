/** Refuses to write through a path that has come to lead to another file than the one that the text came from. */
import path from 'node:path';
import type { Id } from '../../src-shared/model.ts';
import { isWithin, realPathOf } from '../files.ts';
import { cameFromElsewhere } from '../history/redirects.ts';
import { Refusal } from '../refusal.ts';
import { hashOf } from './plan.ts';
import type { Plan, PlannedWrite, Workshop } from './plan.ts';
import { inspectTarget, leavesProject } from './target.ts';
import type { Target } from './target.ts';

function wrongFile({ path: file, realPath }: Target): Refusal {
  return new Refusal(
    `Cannot write ${file}, because it now leads to another file than before: ${realPath}. ` +
      'Nothing was written. Remove the link and try again, or copy the text from the history.',
  );
}

/** Without a link there is no other file to harm, even where there was one before. The home folder may be a link. */
function isLinked({ atlas }: Workshop, { path: file, realPath }: Target): boolean {
  const { home } = atlas.machine;
  const direct = isWithin(home, file) ? path.join(realPathOf(home), path.relative(home, file)) : file;
  return realPath !== direct;
}

function isForeign({ history }: Workshop, target: Target, version: Id): boolean {
  const file = history.files.at(target.path);
  return file !== undefined && cameFromElsewhere(history, file, version, target);
}

export function refuseIfWrongFile(workshop: Workshop, plan: Plan): void {
  if (plan.undoes !== undefined) return refuseIfUndoIsRedirected(workshop, plan.undoes);
  for (const write of plan.writes) {
    const { target, bytes } = write;
    if (target.sha256 === hashOf(bytes) || !isLinked(workshop, target)) continue;
    if (sourcesOf(workshop, plan, write).some((version) => isForeign(workshop, target, version)))
      throw wrongFile(target);
  }
}

export function refuseIfUndoIsRedirected(workshop: Workshop, operation: Id): void {
  const { operations, versions } = workshop.history;
  for (const step of operations.steps(operation)) {
    if (realPathOf(step.path) === step.realPath) continue;
    const target = inspectTarget(workshop, step.path);
    if (!isLinked(workshop, target)) continue;
    const written = versions.writtenBy(operation).find((version) => version.path === step.path);
    if (!written || isForeign(workshop, target, written.id)) throw wrongFile(target);
  }
}

/** The versions of the written path that must have been read from the file which it leads to now. */
function sourcesOf(workshop: Workshop, plan: Plan, { target, bytes, from }: PlannedWrite): Id[] {
  const { files, versions, incidents } = workshop.history;
  const file = files.at(target.path);
  if (!file) return [];
  const losses = (plan.incidents ?? []).flatMap((incident) => incidents.losses(incident));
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
  return first && leavesProject(workshop, target) ? [first.id] : [];
}
