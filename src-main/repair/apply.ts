/** Carries out a plan as one operation: all of it or none, and finished at the next start if the process dies. */
import type { Id, Problem } from '../../src-shared/model.ts';
import type { Outcome } from '../../src-shared/views.ts';
import { causeOf, LARGEST_FILE } from '../files.ts';
import type { Step } from '../history/operations.ts';
import { Refusal } from '../refusal.ts';
import { effectiveWrites, tokenOf, warningsOf } from './plan.ts';
import type { Plan, Workshop } from './plan.ts';
import { noteRelinked } from './relinked.ts';
import { inspectTarget } from './target.ts';
import { commit, hashOnDisk, stage, unstage } from './write.ts';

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

  const { operation, steps } = history.transaction(() => {
    const planned = writes.map(({ target, bytes }): Step => {
      const [before, after] = [target.bytes && history.blobs.put(target.bytes), bytes && history.blobs.put(bytes)];
      return { path: target.path, realPath: target.realPath, mode: target.mode, before, after };
    });
    const heading = {
      kind: plan.kind,
      at: atlas.machine.now(),
      incident: plan.incident ?? null,
      undoes: plan.undoes ?? null,
    };
    return { operation: history.operations.begin(heading, planned), steps: planned };
  });

  const done: Step[] = [];
  let current = steps[0];
  try {
    for (current of steps) stage(operation, current, history.blobs.get(current.after));
    for (current of steps) {
      if (!commit(operation, current)) throw new Refusal('it changed while it was being written');
      done.push(current);
    }
  } catch (error) {
    const stuck = takeBack(workshop, operation, steps, done);
    const rest = stuck.length
      ? `These were written and could not be put back: ${stuck.join(', ')}.`
      : 'Nothing was changed.';
    throw new Refusal(`Cannot write ${current?.path}, because ${causeOf(error)}. ${rest}`);
  } finally {
    history.operations.finish(operation, atlas.machine.now());
  }
  return settle(workshop, plan, { operation, paths: steps.map((step) => step.path), notes });
}

/** All that can come back is back, even where a line had to stay out. */
function settle({ history, atlas }: Workshop, { incident, kind, relinks }: Plan, outcome: Outcome): Outcome {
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

/** Returns the paths that could not be put back. The journal turns around first, so a crash here goes on backwards. */
function takeBack({ history }: Workshop, operation: Id, steps: readonly Step[], done: readonly Step[]): string[] {
  for (const step of steps) attempt(() => unstage(operation, step));
  history.transaction(() => {
    for (const step of steps) {
      if (done.includes(step)) history.operations.reverseStep(operation, step);
      else history.operations.dropStep(operation, step);
    }
  });
  return history.operations
    .steps(operation)
    .filter((step) => !attempt(() => carryOut(history, operation, step)))
    .map((step) => step.path);
}

function carryOut(history: Workshop['history'], operation: Id, step: Step): void {
  try {
    stage(operation, step, history.blobs.get(step.after));
    if (!commit(operation, step)) throw new Refusal('it has changed');
  } finally {
    unstage(operation, step);
  }
}

function attempt(work: () => void): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}

/** Finishes what a crash left. A file that has changed meanwhile is left alone and reported. */
export function finishInterrupted(workshop: Workshop): Problem[] {
  const { history, atlas } = workshop;
  const problems: Problem[] = [];
  for (const { id, kind } of history.operations.unfinished()) {
    for (const step of history.operations.steps(id)) {
      attempt(() => unstage(id, step));
      const onDisk = hashOnDisk(step);
      if (onDisk === step.after) continue;
      const finish = (): void => {
        inspectTarget(workshop, step.path);
        carryOut(history, id, step);
      };
      if (onDisk === step.before && attempt(finish)) continue;
      history.operations.dropStep(id, step);
      const message = `An interrupted ${kind} was finished, but this file was left alone: it has changed or cannot be written.`;
      problems.push({ path: step.path, message });
    }
    history.operations.finish(id, atlas.machine.now());
  }
  return problems;
}
