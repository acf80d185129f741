/** What the commands that write to memory files share: each carries out a plan, or with --dry-run only shows it. */
import type { Engine } from '../engine/engine.ts';
import { refuseIfUnsafe } from '../repair/apply.ts';
import { effectiveWrites, warningsOf } from '../repair/plan.ts';
import type { Plan } from '../repair/plan.ts';
import type { Answer, Flags, Job } from './command.ts';
import { outcomeAnswer } from './format.ts';
import { unifiedDiff } from './unified-diff.ts';

export const DRY_RUN = { 'dry-run': { type: 'boolean' } } as const;

export function writing(flags: Flags, plan: (engine: Engine) => Plan): Job {
  if (flags['dry-run']) return (engine) => dryRun(engine, plan(engine));
  return async (engine, session) => outcomeAnswer(await session.operate(() => plan(engine)));
}

function dryRun(engine: Engine, plan: Plan): Answer {
  refuseIfUnsafe(engine, plan);
  const planned = effectiveWrites(plan);
  const writes = planned.map(({ target, bytes }) => {
    const { path } = target;
    const realPath = target.realPath === path ? null : target.realPath;
    const label = realPath === null ? undefined : `really ${realPath}`;
    return { path, realPath, diff: unifiedDiff({ path, label, bytes: target.bytes }, { path, label, bytes }) };
  });
  const notes = [...(plan.notes ?? []), ...warningsOf(plan, planned)];
  const ending = writes.length > 0 ? 'This was a dry run: nothing was written.' : 'Nothing needs to change.';
  return { json: { writes, notes }, text: [...writes.map(({ diff }) => diff), ...notes, ending] };
}
