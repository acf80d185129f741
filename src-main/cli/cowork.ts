/** The command for Cowork's task copies. */
import type { TaskGroup } from '../../src-shared/api/views.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { UsageError } from './command.ts';
import type { Command } from './command.ts';
import { excerpt, some } from './format.ts';
import { DRY_RUN, writing } from './writing.ts';

const LISTED = 8;

function quoted(lines: readonly string[], label: string): string[] {
  const excerpts = lines.map((line) => excerpt(line));
  return some(excerpts, LISTED, label);
}

function groupLines({ current, tasks, missing, removed, onlyHere }: TaskGroup): string[] {
  const titles = tasks.map((task) => `${task.title ?? task.session}${task.scheduled ? ' (scheduled)' : ''}`);
  return [
    `${count(tasks.length, 'task')} ${current ? 'up to date' : 'with other text than the shared memory'}:`,
    ...some(titles, LISTED, '  '),
    ...quoted(missing, '    would lose: '),
    ...quoted(removed, '    would bring back: '),
    ...quoted(onlyHere, '    only here: '),
  ];
}

export const coworkCommands: Readonly<Record<string, Command>> = {
  copies: {
    summary: 'which Cowork tasks hold old text, and what they would undo',
    flags: {
      '--refresh': 'bring their copies up to date',
      '--keep': 'with --refresh, first add the lines that only tasks hold to the shared memory',
      ...DRY_RUN,
    },
    examples: { 'copies --refresh --dry-run': 'what bringing them up to date would write' },
    prepare: (_args, flags) => {
      const keep = flags.keep === true;
      if (flags.refresh) return writing(flags, { kind: 'refresh', keep });
      if (keep || flags.dryRun) throw new UsageError('--keep and --dry-run go with --refresh.');
      return async (api) => {
        const groups = (await api.tasks({})).flatMap((account) => account.groups);
        const json = groups.flatMap(({ tasks, current, onlyHere, missing, removed }) =>
          tasks.map(({ copy, session, title, scheduled, lastActiveAt }) => ({
            path: copy.path,
            session: { id: session, title, scheduled, lastActiveAt },
            stale: !current,
            onlyHere,
            missing,
            removed,
          })),
        );
        return {
          json,
          text: groups.length ? groups.flatMap(groupLines) : ['No Cowork task on this computer holds a copy.'],
        };
      };
    },
  },
};
