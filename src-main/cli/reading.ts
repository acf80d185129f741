/** The commands that show versions and incidents. */
import fs from 'node:fs';
import { FORGOTTEN_WARNING } from '../../src-shared/domain/storage.ts';
import { Refusal } from '../system/refusal.ts';
import { idFrom } from './command.ts';
import type { Answer, Command, Job } from './command.ts';
import { diffLines, listedIncidentLines } from './format.ts';

/** A number is always a version. A file that is gone is known by its folder or its extension. */
function isPath(given: string): boolean {
  return !/^\d+$/.test(given) && (/[\\/]|\.[a-z]+$/i.test(given) || fs.existsSync(given));
}

function diffAnswer(patch: string): Answer {
  return { json: undefined, text: diffLines(patch) };
}

function latestChangeOf(path: string): Job {
  return async (api) => {
    const file = await api.fileAt({ path });
    return diffAnswer(await api.unifiedDiff({ to: file.latest }));
  };
}

export const readingCommands: Readonly<Record<string, Command>> = {
  show: {
    summary: 'the exact bytes of a version',
    takes: '<version>',
    examples: { 'show 42 > old.md': 'save a version as a file' },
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
    summary: 'what a version changed, or the difference between two',
    takes: '<version-or-path> [version]',
    examples: {
      'diff CLAUDE.md': 'the file’s latest change',
      'diff 42': 'what version 42 changed',
      'diff 40 42': 'from one to the other',
    },
    prepare: ([firstGiven = '', secondGiven]) => {
      if (secondGiven === undefined && isPath(firstGiven)) return latestChangeOf(firstGiven);
      const first = idFrom(firstGiven, 'a version');
      const versions =
        secondGiven === undefined ? { to: first } : { from: first, to: idFrom(secondGiven, 'a version') };
      return async (api) => diffAnswer(await api.unifiedDiff(versions));
    },
  },
  incidents: {
    summary: 'open alerts and notices',
    flags: { '--all': 'also those that were resolved or dismissed' },
    examples: { incidents: 'what was lost, and how to bring it back' },
    prepare:
      (_args, { all }) =>
      async (api) => {
        const incidents = await (all ? api.allIncidents({}) : api.incidents({}));
        const none = all ? 'There has been no incident.' : 'No open incidents.';
        return { json: incidents, text: incidents.length ? incidents.flatMap(listedIncidentLines) : [none] };
      },
  },
};
