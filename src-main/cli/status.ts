/** The commands that say what is watched. */

import type { BackupStatus, Status } from '../../src-shared/domain/model.ts';
import { describePause } from '../../src-shared/domain/pause.ts';
import { sizeInWords } from '../../src-shared/domain/storage.ts';
import { HOLDS_FORGOTTEN } from '../../src-shared/wording/backup.ts';
import { describeStaleTasks } from '../../src-shared/wording/incidents.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import type { Command } from './command.ts';
import { when } from './format.ts';
import { shortPath } from './terminal.ts';

function backupLines({ folder, lastGood, failure, holdsForgotten }: BackupStatus): string[] {
  if (folder === null) return ['Backup: none. See “stillkept help backup”.'];
  return [
    `Backup: ${lastGood ? when(lastGood.at) : 'none yet'}, in ${shortPath(folder)}`,
    ...(failure ? [`  ${failure}`] : []),
    ...(holdsForgotten ? [`  ${HOLDS_FORGOTTEN}`] : []),
  ];
}

function statusLines({
  watching,
  pausedUntil,
  degraded,
  files,
  openIncidents,
  desktop,
  problems,
  staleTasks,
  lookedIn,
  storage,
  backup,
}: Status): string[] {
  const kept = count(files, 'memory file');
  const nothing = [
    'No Claude memory was found on this computer. Cowork tasks that run in the cloud leave none. Looked in:',
    ...lookedIn.map((place) => `  ${shortPath(place.path)} (${place.label}${place.found ? '' : ', not there'})`),
  ];
  return [
    watching ? `Watching ${kept}.` : `Not watching; ${kept} found just now. Run “stillkept” or “stillkept watch”.`,
    ...(pausedUntil ? [`${describePause(pausedUntil)}: nothing notifies, and the guard does not act.`] : []),
    ...(degraded ? [`Degraded: changes are kept late, because ${degraded}.`] : []),
    ...(files ? [] : nothing),
    `Open incidents: ${openIncidents}`,
    `History: ${sizeInWords(storage.usedBytes)} of at most ${sizeInWords(storage.capBytes)}, in ${shortPath(storage.path)}`,
    ...backupLines(backup),
    `Claude desktop app: ${desktop}`,
    ...staleTasks.map(describeStaleTasks).map(({ title, summary }) => `${title}. ${summary} See “stillkept copies”.`),
    ...problems.map((problem) => `Problem with ${shortPath(problem.path)}: ${problem.message}`),
  ];
}

export const statusCommands: Readonly<Record<string, Command>> = {
  status: {
    summary: 'what is watched, and any problems',
    examples: { 'status --json': 'for a script or a prompt' },
    prepare: () => async (api) => {
      const status = await api.status({});
      return { json: status, text: statusLines(status) };
    },
  },
  files: {
    summary: 'the memory files that are kept',
    examples: { files: 'each with its kind' },
    prepare: () => async (api) => {
      const files = await api.presentFiles({});
      const lines = files.map((file) => `${file.store.padEnd(21)} ${shortPath(file.path)}`);
      return { json: files, text: files.length ? lines : ['No memory files were found.'] };
    },
  },
};
