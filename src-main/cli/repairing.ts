/** The commands that change something. */
import { idFrom } from './command.ts';
import type { Command } from './command.ts';
import { incidentLines, outcomeAnswer } from './format.ts';

export const repairingCommands: Readonly<Record<string, Command>> = {
  restore: {
    help: { 'restore VERSION': 'put back the exact bytes of a version' },
    takes: [1, 1],
    prepare: ([given]) => {
      const version = idFrom(given, 'a version');
      return async (_, { api }) => outcomeAnswer(await api.repair({ repair: { kind: 'restore', version } }));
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
