/** The commands that change something. */

import type { Repair } from '../../src-shared/api/repair.ts';
import type { OperationSummary } from '../../src-shared/api/views.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { recoverableAlerts } from '../../src-shared/domain/open-alerts.ts';
import { Refusal } from '../system/refusal.ts';
import { idFrom, UsageError } from './command.ts';
import type { Command, Flags, Job } from './command.ts';
import { incidentLines, some, when } from './format.ts';
import { shortPath, styled, warn } from './terminal.ts';
import type { Line } from './terminal.ts';
import { momentFrom } from './times.ts';
import { DRY_RUN, writing } from './writing.ts';

const LISTED_FILES = 5;
const REVERSALS = new Set(['undo', 'take-back']);
const ANYWAY = { '--anyway': 'even if text in it was forgotten' };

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

/** Undos are passed over, so that repeating it walks back and not to and fro. */
function undoLatest(flags: Flags): Job {
  return async (api) => {
    const operations = await api.operations({});
    const latest = operations.find(({ kind, undone, paths }) => !undone && paths.length > 0 && !REVERSALS.has(kind));
    if (!latest) throw new Refusal('There is nothing to undo. “stillkept operations” lists Stillkept’s own writes.');
    warn(`The latest operation is ${latest.id}, of ${when(latest.at)}: ${latest.title}.`);
    const undo = writing(flags, { kind: 'undo', operation: latest.id });
    return undo(api);
  };
}

const dismissAll: Job = async (api) => {
  const open = await api.incidents({});
  const dismissed = await Promise.all(open.map(({ id }) => api.dismiss({ incident: id })));
  return { json: dismissed, text: dismissed.length > 0 ? dismissed.flatMap(incidentLines) : ['No open incidents.'] };
};

function operationLines({ id, at, title, undone, paths }: OperationSummary): Line[] {
  const heading = [styled('yellow', String(id).padStart(6)), `  ${when(at)}  ${title}${undone ? ' (undone)' : ''}`];
  return [
    heading,
    ...some(
      paths.map((file) => shortPath(file)),
      LISTED_FILES,
      '          ',
    ),
  ];
}

export const repairingCommands: Readonly<Record<string, Command>> = {
  recover: {
    summary: 'bring back what was lost, keeping what was written since',
    takes: '[incident...]',
    flags: {
      '--all': 'every open alert',
      '--into <dir>': 'put a removed folder’s text, or a task’s skill, into a project',
      ...DRY_RUN,
    },
    examples: { 'recover 7': 'one incident', 'recover --all --dry-run': 'see first what would be written' },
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
    summary: 'put back a version’s exact bytes, or a folder as it was',
    takes: '<version-or-folder>',
    flags: { '--at <time>': 'put a folder back to this moment; newer files stay', ...ANYWAY, ...DRY_RUN },
    examples: { 'restore 42': 'one version', 'restore --at "2 hours ago" ~/shop': 'a whole folder' },
    prepare: async ([given = ''], flags) => {
      const options = { refuseForgotten: !flags.anyway };
      if (typeof flags.at === 'string')
        return writing(flags, { kind: 'restore-path', path: given, at: await momentFrom(flags.at, 'at') }, options);
      return writing(flags, { kind: 'restore', version: idFrom(given, 'a version') }, options);
    },
  },
  revert: {
    summary: 'take back one version’s change, keeping what was written since',
    takes: '<version>',
    flags: { ...ANYWAY, ...DRY_RUN },
    examples: { 'revert 42': 'later changes stay' },
    prepare: ([given], flags) => {
      const version = idFrom(given, 'a version');
      return writing(flags, { kind: 'revert', version }, { refuseForgotten: !flags.anyway });
    },
  },
  operations: {
    summary: 'Stillkept’s own writes, newest first',
    examples: { operations: 'with the numbers that undo takes' },
    prepare: () => async (api) => {
      const all = await api.operations({});
      return {
        json: all,
        text: all.length > 0 ? all.flatMap(operationLines) : ['Stillkept has written nothing yet.'],
      };
    },
  },
  guard: {
    summary: 'recover a file’s rollbacks and stale overwrites unasked',
    takes: '<path> <on|off>',
    examples: { 'guard CLAUDE.md on': 'for as long as Stillkept watches' },
    prepare: ([given = '', setting]) => {
      if (setting !== 'on' && setting !== 'off') throw new UsageError(`The guard is “on” or “off”, not “${setting}”.`);
      return async (api) => {
        const target = await api.fileAt({ path: given });
        const file = await api.guard({ file: target.id, on: setting === 'on' });
        const { watching } = await api.status({});
        const caveat = file.guarded && !watching ? ' It acts only while Stillkept is watching.' : '';
        return { json: file, text: [`The guard is ${setting} for ${shortPath(file.path)}.${caveat}`] };
      };
    },
  },
  undo: {
    summary: 'take back one of Stillkept’s own writes',
    takes: '[operation]',
    flags: DRY_RUN,
    examples: { undo: 'the latest; again for the one before', 'undo 3': 'one from “stillkept operations”' },
    prepare: ([given], flags) =>
      given === undefined
        ? undoLatest(flags)
        : writing(flags, { kind: 'undo', operation: idFrom(given, 'an operation') }),
  },
  dismiss: {
    summary: '“I meant that”: close an incident and change nothing',
    takes: '[incident]',
    flags: { '--all': 'every open incident' },
    examples: { 'dismiss 7': 'one incident', 'dismiss --all': 'all alerts and notices' },
    prepare: ([given], { all = false }) => {
      if (all !== (given === undefined)) throw new UsageError('Use: stillkept dismiss INCIDENT, or dismiss --all.');
      if (all) return dismissAll;
      const id = idFrom(given, 'an incident');
      return async (api) => {
        const incident = await api.dismiss({ incident: id });
        return { json: incident, text: incidentLines(incident) };
      };
    },
  },
};
