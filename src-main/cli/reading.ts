/** The commands that read the history. */

import { FORGOTTEN_WARNING } from '../../src-shared/domain/storage.ts';
import { Refusal } from '../system/refusal.ts';
import { idFrom, UsageError } from './command.ts';
import type { Command } from './command.ts';
import { hitLines, incidentLines, versionLine } from './format.ts';

export const readingCommands: Readonly<Record<string, Command>> = {
  log: {
    help: { 'log [PATH]': 'versions of everything, a folder or a file, newest first' },
    takes: [0, 1],
    prepare:
      ([path]) =>
      async (api) => {
        const versions = await api.log({ path });
        return { json: versions, text: versions.length ? versions.map(versionLine) : ['No versions are kept yet.'] };
      },
  },
  show: {
    help: { 'show VERSION': 'the exact bytes of a version' },
    takes: [1, 1],
    prepare: ([given]) => {
      const id = idFrom(given, 'a version');
      return async (api) => {
        const { version, bytes } = await api.bytes({ version: id });
        if (!bytes) throw new Refusal(`Version ${id} is the deletion of ${version.path}, so it has no bytes.`);
        if (version.redacted) console.error(FORGOTTEN_WARNING);
        return { json: undefined, text: bytes };
      };
    },
  },
  diff: {
    help: { 'diff VERSION [VERSION]': 'what a version changed, or the difference between two' },
    takes: [1, 2],
    prepare: ([firstGiven, secondGiven]) => {
      const first = idFrom(firstGiven, 'a version');
      const versions =
        secondGiven === undefined ? { to: first } : { from: first, to: idFrom(secondGiven, 'a version') };
      return async (api) => {
        const patch = await api.unifiedDiff(versions);
        return { json: undefined, text: patch.replace(/\n$/, '').split('\n') };
      };
    },
  },
  search: {
    help: { 'search TEXT': 'every line in all history that holds the text' },
    takes: [1, 1],
    prepare: ([text = '']) => {
      if (text.trim() === '') throw new UsageError('Give some text to search for.');
      return async (api) => {
        const hits = await api.searchAll({ text });
        return { json: hits, text: hits.length ? hits.flatMap(hitLines) : ['No line in the history holds that text.'] };
      };
    },
  },
  incidents: {
    help: { incidents: 'open alerts and notices' },
    takes: [0, 0],
    prepare: () => async (api) => {
      const incidents = await api.incidents({});
      return { json: incidents, text: incidents.length ? incidents.flatMap(incidentLines) : ['No open incidents.'] };
    },
  },
};
