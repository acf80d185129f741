/** What the commands that write to memory files share: each carries out a repair, or with --dry-run only shows it. */
import type { CommandRepair } from '../../src-shared/api/command-methods.ts';
import type { DryRun } from '../../src-shared/api/views.ts';
import type { Answer, Flags, Job } from './command.ts';
import { diffLines, outcomeAnswer } from './format.ts';

export const DRY_RUN = { '--dry-run': 'show what would be written, and write nothing' };

export function writing(flags: Flags, repair: CommandRepair, { refuseForgotten = false } = {}): Job {
  if (flags.dryRun) return async (api) => dryRunAnswer(await api.dryRun({ repair }));
  return async (api) => outcomeAnswer(await api.carryOut({ repair, refuseForgotten }));
}

export function dryRunAnswer(dryRun: DryRun): Answer {
  const { writes, notes } = dryRun;
  const ending = writes.length > 0 ? 'This was a dry run: nothing was written.' : 'Nothing needs to change.';
  return { json: dryRun, text: [...writes.flatMap(({ diff }) => diffLines(diff)), ...notes, ending] };
}
