/** Did git make this change, and does it still have what went? Every command here only reads. */
import path from 'node:path';
import { sameLines, without } from '../../src-shared/lines.ts';
import type { Doc, Line } from '../../src-shared/lines.ts';
import { docOf } from '../claude/memory-text.ts';
import { checkoutOf, gitFolderOf } from '../claude/project-key.ts';
import { statOrNull } from '../files.ts';
import type { FileRecord } from '../history/files.ts';
import type { VersionRecord } from '../history/versions.ts';
import type { Machine } from '../machine.ts';
import { runGit } from '../run-git.ts';

const IN_PROGRESS = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'rebase-merge', 'rebase-apply'];
const REFLOG_ENTRIES = 60;
const STASHES = 10;

function repositoryOf(realPath: string): { checkout: string; gitFolder: string } | null {
  const checkout = checkoutOf(path.dirname(realPath));
  const gitFolder = checkout && gitFolderOf(checkout);
  return checkout && gitFolder ? { checkout, gitFolder } : null;
}

export function gitIsBusy(realPath: string): boolean {
  const gitFolder = repositoryOf(realPath)?.gitFolder;
  return gitFolder !== undefined && IN_PROGRESS.some((name) => statOrNull(path.join(gitFolder, name)));
}

export interface GitQuestion {
  readonly file: FileRecord;
  readonly before: VersionRecord;
  readonly version: VersionRecord;
  readonly after: Doc;
  readonly lost: readonly Line[];
}

/** `kept`: git did it and has the text. `discarded`: git did it and does not. `none`: git did not do it. */
export function gitsPart(
  machine: Machine,
  { file, before, version, after, lost }: GitQuestion,
): 'kept' | 'discarded' | 'none' {
  const repository = repositoryOf(file.realPath);
  if (!repository) return 'none';
  const { checkout, gitFolder } = repository;
  const busy = gitIsBusy(file.realPath);
  // Git writes its index after the files. A deletion leaves no time of its own to compare with.
  const since = version.sha256 === null ? before.changedAt : version.changedAt;
  if (!busy && (statOrNull(path.join(gitFolder, 'index'))?.mtimeMs ?? 0) < since) return 'none';

  const list = (...args: string[]): string[] =>
    runGit(machine, checkout, args)?.toString().split('\n').filter(Boolean) ?? [];
  const commits = new Set(['HEAD', 'ORIG_HEAD', ...list('reflog', '--all', `-${REFLOG_ENTRIES}`, '--format=%H')]);
  // A stash keeps the index as its second parent, and untracked files as its third.
  const stashes = list('stash', 'list', `-${STASHES}`, '--format=%H').flatMap((id) => [id, `${id}^2`, `${id}^3`]);
  const name = path.relative(checkout, file.realPath).split(path.sep).join('/');
  const request = [':0', ...stashes, ...commits].map((place) => `${place}:${name}\n`).join('');
  const texts = blobsIn(runGit(machine, checkout, ['cat-file', '--batch'], request)).map(
    (bytes) => bytes && docOf(file.store, bytes),
  );

  const isResult = (doc: Doc | null | undefined): boolean =>
    doc ? version.sha256 !== null && sameLines(doc, after) : false;
  // One operation may follow another before the verdict, so a file that has moved on is compared with every commit.
  const candidates = file.latest === version.id ? texts.slice(0, 1 + stashes.length) : texts;
  const didIt =
    version.sha256 === null
      ? texts.slice(1).some(Boolean) && (!texts[0] || file.latest !== version.id)
      : candidates.some(isResult);
  if (!busy && !didIt) return 'none';
  return without(lost, ...texts.filter((doc) => doc !== null)).length === 0 ? 'kept' : 'discarded';
}

/** The answers of `cat-file --batch`, in order; null where there is no such file. */
function blobsIn(output: Buffer | null): (Buffer | null)[] {
  const blobs: (Buffer | null)[] = [];
  for (let at = 0; output && at < output.length;) {
    const end = output.indexOf('\n', at);
    if (end < 0) break;
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)$/.exec(output.toString('utf8', at, end)) ?? [];
    at = size === undefined ? end + 1 : end + 1 + Number(size) + 1;
    blobs.push(type === 'blob' ? output.subarray(end + 1, at - 1) : null);
  }
  return blobs;
}
