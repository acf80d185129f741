/** Carries out a plan as one operation: all of it or none, and finished later if the process dies. */
import type { Id, Problem } from '../../src-shared/model.ts';
import type { Outcome } from '../../src-shared/views.ts';
import { causeOf, LARGEST_FILE } from '../files.ts';
import type { Operation, Step } from '../history/operations.ts';
import { Refusal } from '../refusal.ts';
import { effectiveWrites, tokenOf, warningsOf } from './plan.ts';
import type { Plan, Workshop } from './plan.ts';
import { noteRelinked } from './relinked.ts';
import { inspectTarget } from './target.ts';
import { attempt, commit, hashOnDisk, missingFolderOf, stage, tidy } from './write.ts';

/** The kind of operation that reverses the written part of one that failed. */
const TAKE_BACK = 'take-back';

interface Reporting extends Workshop {
  reportMishaps(problems: readonly Problem[]): void;
}

/** The caller holds the `work` lock, whose last holder may have died: so what that left is finished before planning. */
export function operate(workshop: Reporting, plan: () => Plan, token?: string): Outcome {
  finishInterrupted(workshop);
  return apply(workshop, plan(), token);
}

/** The caller holds the `work` lock. `token` is that of the preview which the user saw. */
export function apply(workshop: Workshop, plan: Plan, token?: string): Outcome {
  const { history, atlas } = workshop;
  const writes = effectiveWrites(plan);
  if (token !== undefined && token !== tokenOf(plan)) {
    throw new Refusal('A file changed after the preview was made, so nothing was written. Look again, then retry.');
  }
  const notes = [...(plan.notes ?? []), ...warningsOf(plan, writes)];
  if (writes.length === 0) return settle(workshop, plan, { operation: null, paths: [], notes });
  const tooLarge = writes.find(({ bytes }) => (bytes?.length ?? 0) > LARGEST_FILE);
  if (tooLarge) throw new Refusal(`${tooLarge.target.path} would grow past 16 MiB, so nothing was written.`);

  const undone = plan.undoes === undefined ? [] : history.operations.steps(plan.undoes);
  const madeFolders = new Map(undone.map((step) => [step.realPath, step.madeFolder]));
  const { operation, steps } = history.transaction(() => {
    const planned = writes.map(({ target, bytes }): Step => {
      const { path, realPath, mode } = target;
      const [before, after] = [target.bytes && history.blobs.put(target.bytes), bytes && history.blobs.put(bytes)];
      const madeFolder = bytes ? missingFolderOf(realPath) : (madeFolders.get(realPath) ?? null);
      return { path, realPath, mode, before, after, madeFolder };
    });
    const heading = {
      kind: plan.kind,
      at: atlas.machine.now(),
      incident: plan.incident ?? null,
      undoes: plan.undoes ?? null,
    };
    return { operation: history.operations.begin(heading, planned), steps: planned };
  });

  const failure = carryOut(workshop, operation, steps);
  if (failure) {
    let rest = 'The history could not be written either, so Stillkept will deal with the rest as soon as it can.';
    attempt(() => (rest = aftermath(takeBack(workshop, turnAround(workshop, operation, failure.unwritten)))));
    throw new Refusal(`Cannot write ${failure.path}, because ${failure.cause}. ${rest}`);
  }
  const outcome = { operation, paths: steps.map((step) => step.path), notes };
  // The files are written, so this is a success even if the history cannot say so until later.
  attempt(() =>
    history.transaction(() => {
      history.operations.finish(operation, atlas.machine.now());
      settle(workshop, plan, outcome);
    }),
  );
  return outcome;
}

/** All that can come back is back, even where a line had to stay out. */
function settle(
  { history, atlas }: Workshop,
  { incident, kind, relinks }: Omit<Plan, 'writes'>,
  outcome: Outcome,
): Outcome {
  if (relinks) {
    noteRelinked(history, relinks.source, outcome.operation);
    atlas.addFolder(relinks.project);
  }
  if (incident === undefined) return outcome;
  const { state, details } = history.incidents.get(incident);
  const repair = outcome.operation === null ? {} : { repairedBy: outcome.operation };
  const guard = kind === 'guard' ? ({ guard: 'healed' } as const) : {};
  if (state !== 'resolved' || (outcome.operation ?? details.repairedBy) !== details.repairedBy) {
    history.incidents.close(incident, 'resolved', atlas.machine.now(), { ...repair, ...guard });
  }
  return outcome;
}

interface Failure {
  readonly path: string;
  readonly cause: string;
  readonly unwritten: readonly Step[];
}

/** Stages every file before it replaces any, and stops at the first failure. */
function carryOut({ history }: Workshop, operation: Id, steps: readonly Step[]): Failure | null {
  let [current, written] = [steps[0], 0];
  try {
    for (current of steps) stage(operation, current, history.blobs.get(current.after));
    for (current of steps) {
      commit(operation, current);
      written++;
    }
    return null;
  } catch (error) {
    return { path: current?.path ?? '', cause: causeOf(error), unwritten: steps.slice(written) };
  } finally {
    tidy(operation, steps);
  }
}

/**
 * Ends a failed operation and journals its reversal at once, so that a crash from here on goes on backwards, and the
 * writes in both directions are known as Stillkept's own. Null if nothing was written.
 */
function turnAround({ history, atlas }: Workshop, operation: Id, unwritten: readonly Step[]): Id | null {
  const { operations } = history;
  return history.transaction(() => {
    const at = atlas.machine.now();
    for (const step of unwritten) operations.dropStep(operation, step);
    operations.finish(operation, at);
    const steps = operations.steps(operation).map((step) => ({ ...step, before: step.after, after: step.before }));
    return steps.length ? operations.begin({ kind: TAKE_BACK, at, incident: null, undoes: operation }, steps) : null;
  });
}

/** Puts back as much as it can, a file at a time, which needs the least room. Returns the steps that it could not. */
function takeBack(workshop: Workshop, reversal: Id | null, report?: (stuck: readonly Step[]) => void): Step[] {
  if (reversal === null) return [];
  const { history, atlas } = workshop;
  const steps = history.operations.steps(reversal);
  const { due, barred } = sortOut(workshop, reversal, steps);
  const stuck = [...barred, ...due.filter((step) => carryOut(workshop, reversal, [step]))];
  tidy(reversal, steps);
  history.transaction(() => {
    for (const step of stuck) history.operations.dropStep(reversal, step);
    history.operations.finish(reversal, atlas.machine.now());
    report?.(stuck);
  });
  return stuck;
}

function aftermath(stuck: readonly Step[]): string {
  if (stuck.length === 0) return 'Nothing was changed.';
  const paths = stuck.map((step) => step.path).join(', ');
  return `These were written and could not be put back; their earlier text is in the history: ${paths}.`;
}

/** Of the steps that are not done, those that can be, and those whose file has changed or must not be written. */
function sortOut(workshop: Workshop, operation: Id, steps: readonly Step[]): { due: Step[]; barred: Step[] } {
  const seen = new Set(workshop.history.versions.writtenBy(operation).map((version) => version.path));
  const open = steps.filter((step) => !seen.has(step.path) && hashOnDisk(step) !== step.after);
  const { due = [], barred = [] } = Object.groupBy(open, (step) =>
    hashOnDisk(step) === step.before && attempt(() => inspectTarget(workshop, step.path)) ? 'due' : 'barred',
  );
  return { due, barred };
}

/** Finishes what a crash left. The caller holds the `work` lock. */
export function finishInterrupted(workshop: Reporting): void {
  for (const operation of workshop.history.operations.unfinished()) {
    if (operation.kind === TAKE_BACK) finishBackwards(workshop, operation.id);
    else finishForwards(workshop, operation);
  }
}

/** A file that has changed meanwhile is left alone. Reports are stored with the outcome, so that no crash loses one. */
function finishForwards(workshop: Reporting, { id, kind, incident }: Operation): void {
  const { history, atlas } = workshop;
  const steps = history.operations.steps(id);
  const { due, barred } = sortOut(workshop, id, steps);
  const failure = carryOut(workshop, id, due);
  tidy(id, steps);
  if (failure) {
    const reversal = history.transaction(() => {
      const message = `An interrupted ${kind} was taken back: this file could not be written, because ${failure.cause}.`;
      workshop.reportMishaps([{ path: failure.path, message }]);
      return turnAround(workshop, id, [...barred, ...failure.unwritten]);
    });
    return finishBackwards(workshop, reversal);
  }
  history.transaction(() => {
    for (const step of barred) history.operations.dropStep(id, step);
    history.operations.finish(id, atlas.machine.now());
    const message = `An interrupted ${kind} was finished, but this file was left alone: it has changed or cannot be written.`;
    workshop.reportMishaps(barred.map(({ path }) => ({ path, message })));
    if (incident !== null && barred.length === 0) {
      attempt(() => settle(workshop, { kind, incident }, { operation: id, paths: [], notes: [] }));
    }
  });
}

function finishBackwards(workshop: Reporting, reversal: Id | null): void {
  const message = 'A failed write was taken back, but this file was left alone: it has changed or cannot be written.';
  takeBack(workshop, reversal, (stuck) => workshop.reportMishaps(stuck.map(({ path }) => ({ path, message }))));
}
