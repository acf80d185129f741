/** Carries out a plan as one operation: all of it or none, and finished later if the process dies. */
import type { Outcome } from '../../../src-shared/api/views.ts';
import type { Id } from '../../../src-shared/domain/model.ts';
import { TAKE_BACK } from '../../history/operations.ts';
import type { Operation, Step } from '../../history/operations.ts';
import { causeOf, LARGEST_FILE } from '../../system/files.ts';
import { Refusal } from '../../system/refusal.ts';
import type { OperationContext, RepairContext } from '../context.ts';
import { effectiveWrites, tokenOf, warningsOf } from '../plan.ts';
import type { Plan, Relinking } from '../plan.ts';
import { refuseIfUnsound } from '../soundness.ts';
import { isWritable } from '../target.ts';
import { recordIfBuiltUpon } from './built-upon.ts';
import { noteRelinked } from './relinked.ts';
import { noteIncidents, resolveIncidents, settleIncidents } from './settle.ts';
import { attempt, commit, hashOnDisk, missingFolderOf, stage, tidy } from './write.ts';
import { refuseIfWrongFile } from './wrong-file.ts';

/** The caller holds the `work` lock, whose last holder may have died: so what that left is finished before planning. */
export function operate(context: OperationContext, plan: () => Plan, token?: string): Outcome {
  finishInterrupted(context, { isLastChance: true });
  return apply(context, plan(), token);
}

/** A preview and a dry run refuse whatever the write would. */
export function refuseIfUnsafe(context: RepairContext, plan: Plan): void {
  refuseIfWrongFile(context, plan);
  refuseIfUnsound(plan);
  for (const { target, bytes } of effectiveWrites(plan)) {
    if (target.obstacle) throw target.obstacle;
    if (bytes && bytes.length > LARGEST_FILE)
      throw new Refusal(`${target.path} would grow past 16 MiB, so nothing was written.`);
  }
}

/** The caller holds the `work` lock. `token` is that of the preview which the user saw. */
export function apply(context: OperationContext, plan: Plan, token?: string): Outcome {
  const { history, machine } = context;
  refuseIfUnsafe(context, plan);
  const writes = effectiveWrites(plan);
  if (token !== undefined && token !== tokenOf(plan)) {
    throw new Refusal('A file changed after the preview was made, so nothing was written. Look again, then retry.');
  }
  const notes = [...(plan.notes ?? []), ...warningsOf(plan, writes)];
  const incidents = plan.incidents ?? [];
  if (plan.relinks) learnDestination(context, plan.relinks);
  if (writes.length === 0) {
    noteRelink(context, plan, null);
    resolveIncidents(context, incidents, plan.kind, null);
    return { operation: null, paths: [], notes };
  }

  const undone = plan.undoes === undefined ? [] : history.operations.steps(plan.undoes);
  const madeFolders = new Map(undone.map((step) => [step.realPath, step.madeFolder]));
  const { operation, steps } = history.transaction(() => {
    const planned = writes.map(({ target, bytes }): Step => {
      const { path, realPath, mode } = target;
      const before = target.bytes && history.blobs.put(target.bytes);
      const after = bytes && history.blobs.put(bytes);
      const madeFolder = bytes ? missingFolderOf(realPath) : (madeFolders.get(realPath) ?? null);
      return { path, realPath, mode, before, after, madeFolder };
    });
    const heading = {
      kind: plan.kind,
      at: machine.now(),
      incident: incidents[0] ?? null,
      undoes: plan.undoes ?? null,
    };
    const id = history.operations.begin(heading, planned);
    noteIncidents(history, id, incidents);
    for (const { imported, version } of plan.brings ?? [])
      history.imports.noteBrought(imported, { operation: id, version });
    return { operation: id, steps: planned };
  });

  const failure = carryOut(context, steps);
  if (failure) {
    const rest = takeBackAfter(context, operation, failure);
    throw new Refusal(`Cannot write ${failure.path}, because ${failure.cause}. ${rest}`);
  }
  const outcome = { operation, paths: steps.map((step) => step.path), notes };
  // The files are written, so this is a success even if the rest has to wait for the next finishing.
  if (!tidy(steps)) return outcome;
  attempt(() =>
    history.transaction(() => {
      history.operations.finish(operation, machine.now());
      noteRelink(context, plan, operation);
      settleIncidents(context, operation, { isWhole: true });
    }),
  );
  return outcome;
}

/** Before the first write, so that the new files are known as memory even after a crash. */
function learnDestination({ locations }: OperationContext, { project, settingsFiles }: Relinking): void {
  if (project) locations.addFolder(project);
  for (const file of settingsFiles) locations.learn(file, 'settings');
}

function noteRelink({ history }: OperationContext, { relinks }: Plan, operation: Id | null): void {
  if (relinks) noteRelinked(history, relinks.source, operation);
}

interface Failure {
  readonly path: string;
  readonly cause: string;
  readonly unwritten: readonly Step[];
}

/** Stages every file before it replaces any, and stops at the first failure. */
function carryOut({ history }: OperationContext, steps: readonly Step[]): Failure | null {
  let path = '';
  let written = 0;
  try {
    for (const step of steps) {
      path = step.path;
      stage(step, history.blobs.get(step.after));
    }
    for (const step of steps) {
      path = step.path;
      commit(step);
      written++;
    }
    return null;
  } catch (error) {
    // This makes room, which the history may need next.
    tidy(steps);
    return { path, cause: causeOf(error), unwritten: steps.slice(written) };
  }
}

/** Returns what the user must be told of the other files. */
function takeBackAfter(context: OperationContext, operation: Id, { unwritten }: Failure): string {
  try {
    const reversal = beginReversal(context, operation, unwritten);
    return describeRemains(takeBack(context, reversal));
  } catch {
    return 'The history could not be written either, so Stillkept will deal with the rest as soon as it can.';
  }
}

/**
 * Ends a failed operation and journals its reversal at once, so that a crash from here on goes on backwards, and the
 * writes in both directions are known as Stillkept's own. An unwritten file gets a step that only tidies.
 */
function beginReversal({ history, machine }: OperationContext, operation: Id, unwritten: readonly Step[]): Id {
  const { operations } = history;
  return history.transaction(() => {
    const at = machine.now();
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
function takeBack(context: OperationContext, reversal: Id, isLastChance = false): Remains {
  const { history, machine } = context;
  const steps = history.operations.steps(reversal);
  const { due, barred } = sortOut(context, reversal, steps);
  const refused = due.filter((step) => carryOut(context, [step]));
  const isDone = tidy(steps) && refused.length === 0;
  const givenUp = isLastChance ? [...barred, ...refused] : barred;
  history.transaction(() => {
    leaveAlone(context, reversal, givenUp, 'A failed write was taken back');
    if (isDone || isLastChance) history.operations.finish(reversal, machine.now());
  });
  return { barred, refused };
}

function describeRemains({ barred, refused }: Remains): string {
  const list = (steps: readonly Step[]): string => steps.map((step) => step.path).join(', ');
  const sentences = [
    barred.length > 0 && `These were written and have changed since, so they were left alone: ${list(barred)}.`,
    refused.length > 0 && `These cannot be put back yet, and Stillkept will try again: ${list(refused)}.`,
  ];
  return sentences.filter(Boolean).join(' ') || 'Nothing was changed.';
}

/** Call it in the transaction that ends the operation, so that no crash loses the report. */
function leaveAlone(context: OperationContext, operation: Id, steps: readonly Step[], whatHappened: string): void {
  for (const step of steps) if (!recordIfBuiltUpon(context, step)) context.history.operations.dropStep(operation, step);
  const message = `${whatHappened}, but this file was left alone: it has changed or cannot be written.`;
  context.reportProblems(steps.map(({ path }) => ({ path, message })));
}

/** Of the steps that are not done, those that can be, and those whose file has changed or must not be written. */
function sortOut(context: OperationContext, operation: Id, steps: readonly Step[]): { due: Step[]; barred: Step[] } {
  const seen = new Set(context.history.versions.writtenBy(operation).map((version) => version.path));
  const open = steps.filter(
    (step) => step.before !== step.after && !seen.has(step.path) && hashOnDisk(step) !== step.after,
  );
  const { due = [], barred = [] } = Object.groupBy(open, (step) =>
    hashOnDisk(step) === step.before && isWritable(context, step.path) ? 'due' : 'barred',
  );
  return { due, barred };
}

/**
 * Finishes what a crash or a failing disk left. The caller holds the `work` lock. The last chance is before a new
 * operation, which an old one must not come after.
 */
export function finishInterrupted(context: OperationContext, { isLastChance = false } = {}): void {
  for (const operation of context.history.operations.unfinished()) {
    const reversal = operation.kind === TAKE_BACK ? operation.id : finishForwards(context, operation);
    if (reversal !== null) takeBack(context, reversal, isLastChance);
  }
}

/** Returns the operation's reversal if the disk would not take the rest of it. */
function finishForwards(context: OperationContext, { id, kind }: Operation): Id | null {
  const { history, machine } = context;
  const steps = history.operations.steps(id);
  const { due, barred } = sortOut(context, id, steps);
  const failure = carryOut(context, due);
  tidy(steps);
  return history.transaction(() => {
    if (failure) {
      const message = `An interrupted ${kind} was taken back: this file could not be written, because ${failure.cause}.`;
      context.reportProblems([{ path: failure.path, message }]);
      return beginReversal(context, id, [...barred, ...failure.unwritten]);
    }
    leaveAlone(context, id, barred, `An interrupted ${kind} was finished`);
    history.operations.finish(id, machine.now());
    attempt(() => settleIncidents(context, id, { isWhole: barred.length === 0 }));
    return null;
  });
}
