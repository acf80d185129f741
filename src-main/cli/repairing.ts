/** The commands that change something. */

import path from 'node:path';
import type { OperationSummary } from '../../src-shared/api/views.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { FORGOTTEN_WARNING } from '../../src-shared/domain/storage.ts';
import { describeIncident } from '../../src-shared/wording/incidents.ts';
import type { Engine } from '../engine/engine.ts';
import { planFor } from '../engine/handlers.ts';
import { operationSummary } from '../engine/operation-summary.ts';
import { effectiveWrites, warningsOf } from '../repair/plan.ts';
import type { Plan } from '../repair/plan.ts';
import { planRecoverInto } from '../repair/recover-into.ts';
import { planRestore, planRestoreFolder } from '../repair/restore.ts';
import { Refusal } from '../system/refusal.ts';
import { idFrom, timeFrom, UsageError } from './command.ts';
import type { Command, Flags } from './command.ts';
import { filesAt } from './files-at.ts';
import { incidentLines, some, when } from './format.ts';
import { DRY_RUN, writing } from './writing.ts';

const LISTED_FILES = 5;

/** A terminal shows no preview, so the warning about forgotten text has to come as a refusal. */
function confirmed(plan: Plan, flags: Flags): Plan {
  if (flags.anyway || flags['dry-run'] || !warningsOf(plan, effectiveWrites(plan)).includes(FORGOTTEN_WARNING))
    return plan;
  throw new Refusal(`${FORGOTTEN_WARNING} Nothing was written. Add --anyway to restore them.`);
}

/** A notice may well be what the user meant, and an overflow lost no text. */
function openLosses({ history }: Engine): Id[] {
  return history.incidents
    .allOpen()
    .filter(({ level, kind }) => level === 'alert' && kind !== 'index-overflow')
    .filter((incident) => describeIncident(incident).action?.type === 'repair')
    .map((incident) => incident.id);
}

function planRecovery(engine: Engine, incidents: Id[]): Plan {
  const [incident, ...others] = incidents;
  if (incident === undefined) return { kind: 'recover', writes: [] };
  return planFor(engine, others.length > 0 ? { kind: 'recover-all', incidents } : { kind: 'recover', incident });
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
      'recover INCIDENT --into DIR': 'put a removed worktree’s or project’s text into another',
    },
    flags: { ...DRY_RUN, all: { type: 'boolean' }, into: { type: 'string' } },
    takes: [0, Infinity],
    prepare: (args, flags) => {
      const incidents = [...new Set(args.map((given) => idFrom(given, 'an incident')))];
      const [incident, ...others] = incidents;
      const { all = false, into } = flags;
      if (all !== (incident === undefined)) throw new UsageError('Use: stillkept recover INCIDENT, or recover --all.');
      if (typeof into !== 'string')
        return writing(flags, (engine) => planRecovery(engine, all ? openLosses(engine) : incidents));
      if (incident === undefined || others.length > 0 || into === '')
        throw new UsageError('--into takes one incident and a folder.');
      return writing(flags, (engine) => planRecoverInto(engine, incident, path.resolve(into)));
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
      if (typeof flags.at === 'string') {
        const time = timeFrom(flags.at);
        return writing(flags, (engine) =>
          confirmed(planRestoreFolder(engine, filesAt(engine.history, given), time), flags),
        );
      }
      const version = idFrom(given, 'a version');
      return writing(flags, (engine) => confirmed(planRestore(engine, version), flags));
    },
  },
  revert: {
    help: { 'revert VERSION': 'take back one version’s change, keeping what was written since' },
    flags: { ...DRY_RUN, anyway: { type: 'boolean' } },
    takes: [1, 1],
    prepare: ([given], flags) => {
      const version = idFrom(given, 'a version');
      return writing(flags, (engine) => confirmed(planFor(engine, { kind: 'revert', version }), flags));
    },
  },
  operations: {
    help: { operations: 'Stillkept’s own writes, newest first' },
    takes: [0, 0],
    prepare:
      () =>
      ({ history }) => {
        const all = history.operations.latest().map(({ id }) => operationSummary(history, id));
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
      return async ({ history }, { api, watching }) => {
        const [target, ...others] = filesAt(history, given);
        if (!target || others.some((other) => other.realPath !== target.realPath))
          throw new Refusal('Name one file, not a folder.');
        const file = await api.guard({ file: target.id, on: setting === 'on' });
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
      return writing(flags, (engine) => planFor(engine, { kind: 'undo', operation }));
    },
  },
  dismiss: {
    help: { 'dismiss INCIDENT': '“I meant that”: close an incident and change nothing' },
    takes: [1, 1],
    prepare: ([given]) => {
      const id = idFrom(given, 'an incident');
      return async (_, { api }) => {
        const incident = await api.dismiss({ incident: id });
        return { json: incident, text: incidentLines(incident) };
      };
    },
  },
};
