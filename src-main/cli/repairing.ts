/** The commands that change something. */

import { FORGOTTEN_WARNING } from '../../src-shared/storage.ts';
import { Refusal } from '../refusal.ts';
import { previewOf } from '../repair/plan.ts';
import type { Plan } from '../repair/plan.ts';
import { planRestore, planRestoreFolder } from '../repair/restore.ts';
import { idFrom, timeFrom, UsageError } from './command.ts';
import type { Command } from './command.ts';
import { filesAt } from './files-at.ts';
import { incidentLines, outcomeAnswer } from './format.ts';

/** A terminal shows no preview, so the warning about forgotten text has to come as a refusal. */
function confirmed(plan: Plan, anyway: unknown): Plan {
  if (anyway || !previewOf(plan).warnings.includes(FORGOTTEN_WARNING)) return plan;
  throw new Refusal(`${FORGOTTEN_WARNING} Nothing was written. Add --anyway to restore them.`);
}

export const repairingCommands: Readonly<Record<string, Command>> = {
  recover: {
    help: { 'recover INCIDENT': 'bring back what was lost, keeping what was written since' },
    takes: [1, 1],
    prepare: ([given]) => {
      const incident = idFrom(given, 'an incident');
      return async (_, { api }) => outcomeAnswer(await api.repair({ repair: { kind: 'recover', incident } }));
    },
  },
  restore: {
    help: {
      'restore VERSION': 'put back the exact bytes of a version',
      'restore --at TIME FOLDER': 'put a folder back to a moment; newer files stay',
    },
    flags: { at: { type: 'string' }, anyway: { type: 'boolean' } },
    takes: [1, 1],
    prepare: ([given = ''], { at, anyway }) => {
      if (typeof at === 'string') {
        const time = timeFrom(at);
        return async (engine, session) =>
          outcomeAnswer(
            await session.operate(() =>
              confirmed(planRestoreFolder(engine, filesAt(engine.history, given), time), anyway),
            ),
          );
      }
      const version = idFrom(given, 'a version');
      return async (engine, session) =>
        outcomeAnswer(await session.operate(() => confirmed(planRestore(engine, version), anyway)));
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
    takes: [1, 1],
    prepare: ([given]) => {
      const operation = idFrom(given, 'an operation');
      return async (_, { api }) => outcomeAnswer(await api.undo({ operation }));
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
