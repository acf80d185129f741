/** The commands that read the history. */

import path from 'node:path';
import { FORGOTTEN_WARNING } from '../../src-shared/domain/storage.ts';
import type { Engine } from '../engine/engine.ts';
import type { History } from '../history/history.ts';
import { publicVersion } from '../history/versions.ts';
import type { VersionRecord } from '../history/versions.ts';
import { realPathOf } from '../system/files.ts';
import { Refusal } from '../system/refusal.ts';
import { idFrom, UsageError } from './command.ts';
import type { Command } from './command.ts';
import { filesAt } from './files-at.ts';
import { hitLines, incidentLines, versionLine } from './format.ts';
import { unifiedDiff } from './unified-diff.ts';
import type { Side } from './unified-diff.ts';

/** A memory file that has no versions, or whose versions were forgotten, has an empty log. */
function historyOf({ history, locations }: Engine, given: string): VersionRecord[] {
  const file = path.resolve(given);
  const files =
    locations.layout.placeOf(file) && !history.files.at(file)
      ? history.files.leadingTo(realPathOf(file))
      : filesAt(history, given);
  return files.flatMap(({ id }) => history.versions.ofFile(id));
}

function sideOf({ blobs }: History, version: VersionRecord | undefined): Side {
  if (!version) return { path: '', label: undefined, bytes: null };
  return { path: version.path, label: `version ${version.id}`, bytes: blobs.get(version.sha256) };
}

export const readingCommands: Readonly<Record<string, Command>> = {
  log: {
    help: { 'log [PATH]': 'versions of everything, a folder or a file, newest first' },
    takes: [0, 1],
    prepare:
      ([given]) =>
      (engine) => {
        const found = given === undefined ? engine.history.versions.page(null) : historyOf(engine, given);
        const versions = found.sort((a, b) => b.id - a.id).map(publicVersion);
        return { json: versions, text: versions.length ? versions.map(versionLine) : ['No versions are kept yet.'] };
      },
  },
  show: {
    help: { 'show VERSION': 'the exact bytes of a version' },
    takes: [1, 1],
    prepare: ([given]) => {
      const id = idFrom(given, 'a version');
      return ({ history }) => {
        const version = history.versions.get(id);
        const bytes = history.blobs.get(version.sha256);
        if (!bytes) throw new Refusal(`Version ${id} is the deletion of ${version.path}, so it has no bytes.`);
        if (version.redacted) console.error(FORGOTTEN_WARNING);
        return { json: undefined, text: bytes };
      };
    },
  },
  diff: {
    help: { 'diff VERSION [VERSION]': 'what a version changed, or the difference between two' },
    takes: [1, 2],
    prepare: (args) => {
      const ids = args.map((given) => idFrom(given, 'a version'));
      return ({ history }) => {
        const [first, second] = ids.map((id) => history.versions.get(id)) as [VersionRecord, VersionRecord?];
        const older = second ? first : history.versions.previous(first);
        const patch = unifiedDiff(sideOf(history, older), sideOf(history, second ?? first));
        return { json: undefined, text: [patch.replace(/\n$/, '')] };
      };
    },
  },
  search: {
    help: { 'search TEXT': 'every line in all history that holds the text' },
    takes: [1, 1],
    prepare: ([text = '']) => {
      if (text.trim() === '') throw new UsageError('Give some text to search for.');
      return ({ history }) => {
        history.search.catchUp();
        const hits = history.search.find(text);
        return { json: hits, text: hits.length ? hits.flatMap(hitLines) : ['No line in the history holds that text.'] };
      };
    },
  },
  incidents: {
    help: { incidents: 'open alerts and notices' },
    takes: [0, 0],
    prepare: () => (engine) => {
      const incidents = engine.history.incidents.allOpen();
      return { json: incidents, text: incidents.length ? incidents.flatMap(incidentLines) : ['No open incidents.'] };
    },
  },
};
