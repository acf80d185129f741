/** Carries out a plan as one operation: all of it or none, and finished later if the process dies. */
import type { Id } from '../../src-shared/model.ts';
import type { Outcome } from '../../src-shared/views.ts';
import { causeOf, LARGEST_FILE } from '../files.ts';
import { TAKE_BACK } from '../history/operations.ts';
import type { Operation, Step } from '../history/operations.ts';
import { Refusal } from '../refusal.ts';
import { recordIfBuiltUpon } from './built-upon.ts';
import { effectiveWrites, tokenOf, warningsOf } from './plan.ts';
import type { Plan, Workshop } from './plan.ts';
import { noteRelinked } from './relinked.ts';
import { noteIncidents, resolveIncidents, settleIncidents } from './settle.ts';
import { refuseIfUnsound } from './soundness.ts';
import { isWritable } from './target.ts';
import { attempt, commit, hashOnDisk, missingFolderOf, stage, tidy } from './write.ts';
import { refuseIfWrongFile } from './wrong-file.ts';

/** The caller holds the `work` lock, whose last holder may have died: so what that left is finished before planning. */
export function operate(workshop: Workshop, plan: () => Plan, token?: string): Outcome {
  finishInterrupted(workshop, { isLastChance: true });
  return apply(workshop, plan(), token);
}

/** A preview and a dry run refuse whatever the write would. */
export function refuseIfUnsafe(workshop: Workshop, plan: Plan): void {
  refuseIfWrongFile(workshop, plan);
  refuseIfUnsound(plan);
  for (const { target, bytes } of effectiveWrites(plan)) {
    if (target.obstacle) throw target.obstacle;
    if (bytes && bytes.length > LARGEST_FILE)
      throw new Refusal(`${target.path} would grow past 16 MiB, so nothing was written.`);
  }
}

/** The caller holds the `work` lock. `token` is that of the preview which the user saw. */
export function apply(workshop: Workshop, plan: Plan, token?: string): Outcome {
  const { history, atlas } = workshop;
  refuseIfUnsafe(workshop, plan);
  const writes = effectiveWrites(plan);
  if (token !== undefined && token !== tokenOf(plan)) {
    throw new Refusal('A file changed after the preview was made, so nothing was written. Look again, then retry.');
  }
  const notes = [...(plan.notes ?? []), ...warningsOf(plan, writes)];
  const incidents = plan.incidents ?? [];
  if (writes.length === 0) {
    noteRelink(workshop, plan, null);
    resolveIncidents(workshop, incidents, plan.kind, null);
    return { operation: null, paths: [], notes };
  }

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
      incident: incidents[0] ?? null,
      undoes: plan.undoes ?? null,
    };
    const id = history.operations.begin(heading, planned);
    noteIncidents(history, id, incidents);
    return { operation: id, steps: planned };
  });

  const failure = carryOut(workshop, steps);
  if (failure) {
    let rest = 'The history could not be written either, so Stillkept will deal with the rest as soon as it can.';
    attempt(() => (rest = aftermath(takeBack(workshop, turnAround(workshop, operation, failure.unwritten)))));
    throw new Refusal(`Cannot write ${failure.path}, because ${failure.cause}. ${rest}`);
  }
  const outcome = { operation, paths: steps.map((step) => step.path), notes };
  // The files are written, so this is a success even if the rest has to wait for the next finishing.
  if (!tidy(steps)) return outcome;
  attempt(() =>
    history.transaction(() => {
      history.operations.finish(operation, atlas.machine.now());
      noteRelink(workshop, plan, operation);
      settleIncidents(workshop, operation, { isWhole: true });
    }),
  );
  return outcome;
}

function noteRelink({ history, atlas }: Workshop, { relinks }: Plan, operation: Id | null): void {
  if (!relinks) return;
  noteRelinked(history, relinks.source, operation);
  atlas.addFolder(relinks.project);
}

interface Failure {
  readonly path: string;
  readonly cause: string;
  readonly unwritten: readonly Step[];
}

/** Stages every file before it replaces any, and stops at the first failure. */
function carryOut({ history }: Workshop, steps: readonly Step[]): Failure | null {
  let [current, written] = [steps[0], 0];
  try {
    for (current of steps) stage(current, history.blobs.get(current.after));
    for (current of steps) {
      commit(current);
      written++;
    }
    return null;
  } catch (error) {
    // This makes room, which the history may need next.
    tidy(steps);
    return { path: current?.path ?? '', cause: causeOf(error), unwritten: steps.slice(written) };
  }
}

/**
 * Ends a failed operation and journals its reversal at once, so that a crash from here on goes on backwards, and the
 * writes in both directions are known as Stillkept's own. An unwritten file gets a step that only tidies.
 */
function turnAround({ history, atlas }: Workshop, operation: Id, unwritten: readonly Step[]): Id {
  const { operations } = history;
  return history.transaction(() => {
    const at = atlas.machine.now();
    for (const step of unwritten) operations.dropStep(operation, step);
    operations.finish(operation, at);
    const steps = [
      ...operations.steps(operation).map((step) => ({ ...step, before: step.after, after: step.before })),
      ...unwritten.map((step) => ({ ...step, after: step.before })),
    ];
    return operations.begin({ kind: TAKE_BACK, at, incident: null, undoes: operation }, steps);
  });
}

interface Remains {
  /** Files that someone has changed since. */
  readonly barred: readonly Step[];
  /** Files that the disk would not take. */
  readonly refused: readonly Step[];
}

/** Puts back a file at a time, which needs the least room. While the disk refuses, the reversal stays unfinished. */
function takeBack(workshop: Workshop, reversal: Id, isLastChance = false): Remains {
  const { history, atlas } = workshop;
  const steps = history.operations.steps(reversal);
  const { due, barred } = sortOut(workshop, reversal, steps);
  const refused = due.filter((step) => carryOut(workshop, [step]));
  const isDone = tidy(steps) && refused.length === 0;
  const givenUp = isLastChance ? [...barred, ...refused] : barred;
  history.transaction(() => {
    leaveAlone(workshop, reversal, givenUp, 'A failed write was taken back');
    if (isDone || isLastChance) history.operations.finish(reversal, atlas.machine.now());
  });
  return { barred, refused };
}

function aftermath({ barred, refused }: Remains): string {
  const list = (steps: readonly Step[]): string => steps.map((step) => step.path).join(', ');
  const sentences = [
    barred.length > 0 && `These were written and have changed since, so they were left alone: ${list(barred)}.`,
    refused.length > 0 && `These cannot be put back yet, and Stillkept will try again: ${list(refused)}.`,
  ];
  return sentences.filter(Boolean).join(' ') || 'Nothing was changed.';
}

/** Call it in the transaction that ends the operation, so that no crash loses the report. */
function leaveAlone(workshop: Workshop, operation: Id, steps: readonly Step[], news: string): void {
  for (const step of steps)
    if (!recordIfBuiltUpon(workshop, step)) workshop.history.operations.dropStep(operation, step);
  const message = `${news}, but this file was left alone: it has changed or cannot be written.`;
  workshop.reportMishaps(steps.map(({ path }) => ({ path, message })));
}

/** Of the steps that are not done, those that can be, and those whose file has changed or must not be written. */
function sortOut(workshop: Workshop, operation: Id, steps: readonly Step[]): { due: Step[]; barred: Step[] } {
  const seen = new Set(workshop.history.versions.writtenBy(operation).map((version) => version.path));
  const open = steps.filter(
    (step) => step.before !== step.after && !seen.has(step.path) && hashOnDisk(step) !== step.after,
  );
  const { due = [], barred = [] } = Object.groupBy(open, (step) =>
    hashOnDisk(step) === step.before && isWritable(workshop, step.path) ? 'due' : 'barred',
  );
  return { due, barred };
}

/**
 * Finishes what a crash or a failing disk left. The caller holds the `work` lock. The last chance is before a new
 * operation, which an old one must not come after.
 */
export function finishInterrupted(workshop: Workshop, { isLastChance = false } = {}): void {
  for (const operation of workshop.history.operations.unfinished()) {
    const reversal = operation.kind === TAKE_BACK ? operation.id : finishForwards(workshop, operation);
    if (reversal !== null) takeBack(workshop, reversal, isLastChance);
  }
}

/** Returns the operation's reversal if the disk would not take the rest of it. */
function finishForwards(workshop: Workshop, { id, kind }: Operation): Id | null {
  const { history, atlas } = workshop;
  const steps = history.operations.steps(id);
  const { due, barred } = sortOut(workshop, id, steps);
  const failure = carryOut(workshop, due);
  tidy(steps);
  return history.transaction(() => {
    if (failure) {
      const message = `An interrupted ${kind} was taken back: this file could not be written, because ${failure.cause}.`;
      workshop.reportMishaps([{ path: failure.path, message }]);
      return turnAround(workshop, id, [...barred, ...failure.unwritten]);
    }
    leaveAlone(workshop, id, barred, `An interrupted ${kind} was finished`);
    history.operations.finish(id, atlas.machine.now());
    attempt(() => settleIncidents(workshop, id, { isWhole: barred.length === 0 }));
    return null;
  });
}
