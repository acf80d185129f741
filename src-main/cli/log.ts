/** The command that lists versions. */
import { dirname } from 'node:path';
import type { Api } from '../../src-shared/api/methods.ts';
import type { Version } from '../../src-shared/domain/model.ts';
import { suspectNameOrId } from '../../src-shared/wording/phrases.ts';
import { isFolder } from '../system/files.ts';
import { Refusal } from '../system/refusal.ts';
import { UsageError } from './command.ts';
import type { Answer, Command, Flags } from './command.ts';
import { diffLines, excerpt, when, WIDEST_TIME } from './format.ts';
import { PROJECT, projectFrom } from './project.ts';
import { shortPath, styled } from './terminal.ts';
import type { Line } from './terminal.ts';
import { SINCE, sinceFrom } from './times.ts';

const LONGEST_SUMMARY = 72;

function verdictRemark(verdict: Version['verdict']): string | null {
  if (verdict === 'edit' || verdict === 'deleted') return null;
  if (verdict === 'first') return 'first seen';
  return verdict === 'own' ? 'by Stillkept' : verdict;
}

function versionLine(version: Version, name: string): Line {
  const { id, at, sha256, added, removed, gist, verdict, author, redacted, source } = version;
  const change = sha256 === null ? 'deleted' : `+${added} −${removed}`;
  const remarks = [
    source === 'import' && 'imported',
    verdictRemark(verdict),
    redacted && 'text forgotten',
    author && `by ${suspectNameOrId(author)}`,
  ]
    .filter(Boolean)
    .join(', ');
  return [
    styled('yellow', String(id).padStart(6)),
    `  ${when(at).padEnd(WIDEST_TIME)}  ${change.padEnd(8)}`,
    styled('cyan', ` ${name}`),
    gist && `  ${excerpt(gist, 0, LONGEST_SUMMARY)}`,
    ...(remarks ? [styled('dim', `  (${remarks})`)] : []),
  ];
}

/** The rows need not repeat the folder that was asked for. */
function folderOf(given = '.'): string {
  return isFolder(given) ? given : dirname(given);
}

function limitFrom({ maxCount }: Flags): number | undefined {
  if (typeof maxCount !== 'string') return undefined;
  if (!/^\d{1,15}$/.test(maxCount)) throw new UsageError(`-n takes a number of versions, not “${maxCount}”.`);
  return Number(maxCount);
}

/** A version that cannot be compared says why, and does not end the list. */
async function withPatches(api: Api, versions: readonly Version[], row: (version: Version) => Line): Promise<Answer> {
  const json = [];
  const text: Line[][] = [];
  for (const version of versions) {
    try {
      const diff = await api.unifiedDiff({ to: version.id });
      json.push({ ...version, diff });
      text.push([row(version), ...diffLines(diff), '']);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      json.push({ ...version, diff: null });
      text.push([row(version), error.message, '']);
    }
  }
  return { json, text: text.flat() };
}

export const logCommands: Readonly<Record<string, Command>> = {
  log: {
    summary: 'versions of everything, a folder or a file, newest first',
    takes: '[path]',
    flags: {
      ...SINCE,
      '--author <who>': 'part of a session’s title or id; or claude, or stillkept',
      '-n, --max-count <number>': 'only the newest ones',
      '-p, --patch': 'show what each version changed',
      ...PROJECT,
    },
    examples: { 'log --project --since 1w': 'this project’s week', 'log -p -n 3 CLAUDE.md': 'the last three changes' },
    async prepare([path], flags) {
      const author = typeof flags.author === 'string' ? flags.author.trim() : undefined;
      if (author === '') throw new UsageError('--author takes part of a session’s title or id.');
      const query = {
        path,
        author,
        folder: projectFrom(flags),
        limit: limitFrom(flags),
        since: await sinceFrom(flags),
      };
      return async (api) => {
        const versions = await api.log(query);
        const isNarrowed = Object.values(query).some((value) => value !== undefined);
        if (versions.length === 0)
          return { json: [], text: [isNarrowed ? 'No version matches.' : 'No versions are kept yet.'] };
        const folder = folderOf(path);
        const row = (version: Version): Line => versionLine(version, shortPath(version.path, folder));
        return flags.patch ? withPatches(api, versions, row) : { json: versions, text: versions.map(row) };
      };
    },
  },
};
