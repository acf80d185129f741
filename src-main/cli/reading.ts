/** The commands that only look. */

import path from 'node:path';
import { createTwoFilesPatch } from 'diff';
import { decode } from '../../src-shared/encoding.ts';
import type { Status } from '../../src-shared/model.ts';
import { describePause } from '../../src-shared/pause.ts';
import { count } from '../../src-shared/phrases.ts';
import { FORGOTTEN_WARNING, sizeInWords } from '../../src-shared/storage.ts';
import { describeStaleTasks } from '../../src-shared/wording.ts';
import type { Engine } from '../engine/engine.ts';
import { realPathOf } from '../files.ts';
import { publicFile } from '../history/files.ts';
import type { FileRecord } from '../history/files.ts';
import type { History } from '../history/history.ts';
import { publicVersion } from '../history/versions.ts';
import type { VersionRecord } from '../history/versions.ts';
import { Refusal } from '../refusal.ts';
import { idFrom, UsageError } from './command.ts';
import type { Command } from './command.ts';
import { hitLines, incidentLines, versionLine } from './format.ts';

const DIFF_LIMIT_MS = 5000;

/** The file at a path, by Claude's address or by where that leads, or all the files in a folder. */
export function filesAt(history: History, given: string): FileRecord[] {
  const file = path.resolve(given);
  const exact = history.files.at(file);
  const inside = exact ? [exact] : history.files.under(file + path.sep);
  const real = realPathOf(file);
  const found = inside.length ? inside : history.files.all().filter((each) => each.realPath === real);
  if (found.length === 0) throw new Refusal(`There is no history of ${file}. “stillkept files” lists what is kept.`);
  return found;
}

/** A memory file that has no versions, or whose versions were forgotten, has an empty log. */
function historyOf({ history, atlas }: Engine, given: string): VersionRecord[] {
  const file = path.resolve(given);
  const files =
    atlas.layout.placeOf(file) && !history.files.at(file)
      ? history.files.leadingTo(realPathOf(file))
      : filesAt(history, given);
  return files.flatMap(({ id }) => history.versions.ofFile(id));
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
}: Status): string[] {
  const kept = count(files, 'memory file');
  const nothing = [
    'No Claude memory was found on this computer. Cowork tasks that run in the cloud leave none. Looked in:',
    ...lookedIn.map((place) => `  ${place.path} (${place.label}${place.found ? '' : ', not there'})`),
  ];
  return [
    watching ? `Watching ${kept}.` : `Not watching; ${kept} found just now. Run “stillkept” or “stillkept watch”.`,
    ...(pausedUntil ? [`${describePause(pausedUntil)}: nothing notifies, and the guard rests.`] : []),
    ...(degraded ? [`Degraded: changes are kept late, because ${degraded}.`] : []),
    ...(files ? [] : nothing),
    `Open incidents: ${openIncidents}`,
    `History: ${sizeInWords(storage.usedBytes)} of at most ${sizeInWords(storage.capBytes)}, in ${storage.path}`,
    `Claude desktop app: ${desktop}`,
    ...staleTasks.map(describeStaleTasks).map(({ title, summary }) => `${title}. ${summary} See “stillkept copies”.`),
    ...problems.map((problem) => `Problem with ${problem.path}: ${problem.message}`),
  ];
}

function unifiedDiff(history: History, older: VersionRecord | undefined, newer: VersionRecord): string {
  const text = (version?: VersionRecord): string =>
    decode(history.blobs.get(version?.sha256 ?? null) ?? new Uint8Array()).text;
  const name = (version?: VersionRecord): string => (version?.sha256 ? version.path : '/dev/null');
  const label = (version?: VersionRecord): string | undefined => version && `version ${version.id}`;
  const options = { context: 3, timeout: DIFF_LIMIT_MS, stripTrailingCr: true };
  const patch = createTwoFilesPatch(
    name(older),
    name(newer),
    text(older),
    text(newer),
    label(older),
    label(newer),
    options,
  );
  if (patch === undefined)
    throw new Refusal('These versions differ too much to compare in time. “stillkept show” prints each.');
  return patch.slice(patch.indexOf('--- '));
}

export const readingCommands: Readonly<Record<string, Command>> = {
  status: {
    help: { status: 'what is watched, and any problems' },
    takes: [0, 0],
    prepare: () => async (_, session) => {
      const status = await session.api.status({});
      return { json: status, text: statusLines(status) };
    },
  },
  files: {
    help: { files: 'the memory files that are kept' },
    takes: [0, 0],
    prepare: () => (engine) => {
      const files = engine.history.files.present();
      const lines = files.map((file) => `${file.store.padEnd(21)} ${file.path}`);
      return { json: files.map(publicFile), text: files.length ? lines : ['No memory files were found.'] };
    },
  },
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
        const patch = unifiedDiff(history, second ? first : history.versions.previous(first), second ?? first);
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
