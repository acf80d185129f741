import type { Api } from '../../src-shared/api/methods.ts';
import type { BackedUp } from '../../src-shared/domain/model.ts';
import { backupContents, UNENCRYPTED } from '../../src-shared/wording/backup.ts';
import { UsageError } from './command.ts';
import type { Answer, Command } from './command.ts';
import { withProgress } from './progress.ts';
import { shortPath } from './terminal.ts';

async function progressLine(api: Api): Promise<string | null> {
  const { backingUp } = await api.backupState({});
  return backingUp && `Backing up: ${backingUp.done}%`;
}

async function backUp(api: Api, folder: string | undefined): Promise<Answer> {
  const made = await withProgress(
    () => progressLine(api),
    (): Promise<BackedUp> => (folder === undefined ? api.backUpNow({}) : api.backUpTo({ folder })),
  );
  const text = [
    `The backup in ${shortPath(made.folder)} is up to date and verified: ${backupContents(made)}.`,
    UNENCRYPTED,
    'While Stillkept runs, it updates the backup after a change, at most once an hour.',
  ];
  return { json: made, text };
}

async function stop(api: Api): Promise<Answer> {
  const { folder } = await api.backupState({});
  await api.stopBackingUp({});
  const stopped = (left: string): string =>
    `The backup in ${shortPath(left)} stays, but is no longer updated, and forgetting no longer reaches it.`;
  return { json: { folder }, text: [folder === null ? 'No backup folder was chosen.' : stopped(folder)] };
}

export const backupCommands: Readonly<Record<string, Command>> = {
  backup: {
    summary: 'back the history up to a folder, and keep that up to date',
    takes: '[dir]',
    flags: { '--stop': 'stop updating the backup, and leave it where it is' },
    examples: { 'backup /media/stick': 'on another disk, or in a synced folder', backup: 'update it now' },
    prepare: ([folder], flags) => {
      if (folder === '' || (flags.stop && folder !== undefined))
        throw new UsageError('Use: stillkept backup DIR, or backup --stop.');
      return flags.stop ? stop : (api) => backUp(api, folder);
    },
  },
};
