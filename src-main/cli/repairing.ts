/** The commands that change something. */

import type { Repair } from '../../src-shared/api/repair.ts';
import type { OperationSummary } from '../../src-shared/api/views.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { recoverableAlerts } from '../../src-shared/domain/open-alerts.ts';
import { idFrom, timeFrom, UsageError } from './command.ts';
import type { Command, Flags, Job } from './command.ts';
import { incidentLines, some, when } from './format.ts';
import { DRY_RUN, writing } from './writing.ts';

const LISTED_FILES = 5;

function recoveryOf(incidents: Id[]): Repair {
  const [incident] = incidents;
  const isSingle = incident !== undefined && incidents.length === 1;
  return isSingle ? { kind: 'recover', incident } : { kind: 'recover-all', incidents };
}

function recoverAll(flags: Flags): Job {
  return async (api) => {
    const alerts = recoverableAlerts(await api.incidents({}));
    const recover = writing(flags, recoveryOf(alerts));
    return recover(api);
  };
}

function operationLines({ id, at, title, undone, paths }: OperationSummary): string[] {
  const heading = `${String(id).padStart(6)}  ${when(at)}  ${title}${undone ? ' (undone)' : ''}`;
  return [heading, ...some(paths, LISTED_FILES, '          ')];
}

export const repairingCommands: Readonly<Record<string, Command>> = {
  recover: {
    help: {
      'recover INCIDENT…': 'bring back what was lost, keeping what was written since',
      'recover --all': 'the same for every open alert',
      'recover INCIDENT --into DIR': 'put a removed folder’s text, or a task’s skill, into a project',
    },
    flags: { ...DRY_RUN, all: { type: 'boolean' }, into: { type: 'string' } },
    takes: [0, Infinity],
    prepare: (args, flags) => {
      const incidents = [...new Set(args.map((given) => idFrom(given, 'an incident')))];
      const [incident, ...others] = incidents;
      const { all = false, into } = flags;
      if (all !== (incident === undefined)) throw new UsageError('Use: stillkept recover INCIDENT, or recover --all.');
      if (typeof into !== 'string') return all ? recoverAll(flags) : writing(flags, recoveryOf(incidents));
      if (incident === undefined || others.length > 0 || into === '')
        throw new UsageError('--into takes one incident and a folder.');
      return writing(flags, { kind: 'recover-into-path', incident, folder: into });
    },
  },
  restore: {
    help: {
      'restore VERSION': 'put back the exact bytes of a version',
      'restore --at TIME FOLDER': 'put a folder back to a moment; newer files stay',
    },
    flags: { ...DRY_RUN, at: { type: 'string' }, anyway: { type: 'boolean' } },
    takes: [1, 1],
    prepare: ([given = ''], flags) => {
      const options = { refuseForgotten: !flags.anyway };
      if (typeof flags.at === 'string')
        return writing(flags, { kind: 'restore-path', path: given, at: timeFrom(flags.at) }, options);
      return writing(flags, { kind: 'restore', version: idFrom(given, 'a version') }, options);
    },
  },
  revert: {
    help: { 'revert VERSION': 'take back one version’s change, keeping what was written since' },
    flags: { ...DRY_RUN, anyway: { type: 'boolean' } },
    takes: [1, 1],
    prepare: ([given], flags) => {
      const version = idFrom(given, 'a version');
      return writing(flags, { kind: 'revert', version }, { refuseForgotten: !flags.anyway });
    },
  },
  operations: {
    help: { operations: 'Stillkept’s own writes, newest first' },
    takes: [0, 0],
    prepare: () => async (api) => {
      const all = await api.operations({});
      return {
        json: all,
        text: all.length > 0 ? all.flatMap(operationLines) : ['Stillkept has written nothing yet.'],
      };
    },
  },
  guard: {
    help: { 'guard PATH on|off': 'recover a file’s rollbacks and stale overwrites unasked' },
    takes: [2, 2],
    prepare: ([given = '', setting]) => {
      if (setting !== 'on' && setting !== 'off') throw new UsageError(`The guard is “on” or “off”, not “${setting}”.`);
      return async (api) => {
        const target = await api.fileAt({ path: given });
        const file = await api.guard({ file: target.id, on: setting === 'on' });
        const { watching } = await api.status({});
        const caveat = file.guarded && !watching ? ' It acts only while Stillkept is watching.' : '';
        return { json: file, text: [`The guard is ${setting} for ${file.path}.${caveat}`] };
      };
    },
  },
  undo: {
    help: { 'undo OPERATION': 'take back one of Stillkept’s own writes' },
    flags: DRY_RUN,
    takes: [1, 1],
    prepare: ([given], flags) => {
      const operation = idFrom(given, 'an operation');
      return writing(flags, { kind: 'undo', operation });
    },
  },
  dismiss: {
    help: { 'dismiss INCIDENT': '“I meant that”: close an incident and change nothing' },
    takes: [1, 1],
    prepare: ([given]) => {
      const id = idFrom(given, 'an incident');
      return async (api) => {
        const incident = await api.dismiss({ incident: id });
        return { json: incident, text: incidentLines(incident) };
      };
    },
  },
};
