/** Did git make this change, and does it still have what went? Every command here only reads. */
import path from 'node:path';
import { sameLines, without } from '../../src-shared/lines.ts';
import type { Doc, Line } from '../../src-shared/lines.ts';
import { docOf } from '../claude/memory-text.ts';
import { checkoutOf, gitFolderOf } from '../claude/project-key.ts';
import { isWithin, realPathOf, statOrNull } from '../files.ts';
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
  readonly earlier: Doc;
  readonly after: Doc;
  readonly lost: readonly Line[];
}

/** `kept`: git did it and has the text. `discarded`: git did it and does not. `none`: git did not do it. */
export function gitsPart(
  machine: Machine,
  { file, before, version, earlier, after, lost }: GitQuestion,
): 'kept' | 'discarded' | 'none' {
  const repository = repositoryOf(file.realPath);
  if (!repository) return 'none';
  const { checkout, gitFolder } = repository;
  const busy = gitIsBusy(file.realPath);
  // Git writes its index after the files.
  const indexedAt = statOrNull(path.join(gitFolder, 'index'))?.mtimeMs ?? 0;
  if (!busy && indexedAt < Math.min(before.changedAt, version.changedAt)) return 'none';

  const list = (...args: string[]): string[] =>
    runGit(machine, checkout, args)?.toString().split('\n').filter(Boolean) ?? [];
  const commits = new Set(['HEAD', 'ORIG_HEAD', ...list('reflog', '--all', `-${REFLOG_ENTRIES}`, '--format=%H')]);
  // A stash keeps the index as its second parent, and untracked files as its third.
  const stashes = list('stash', 'list', `-${STASHES}`, '--format=%H').flatMap((id) => [id, `${id}^2`, `${id}^3`]);
  // A path may be a link on one branch and a file, or nothing, on another.
  const ownPath = path.join(realPathOf(path.dirname(file.path)), path.basename(file.path));
  const copies = [...new Set([file.realPath, ownPath])]
    .filter((each) => isWithin(checkout, each))
    .map((each) => {
      const name = path.relative(checkout, each).split(path.sep).join('/');
      const request = [':0', ...stashes, ...commits].map((place) => `${place}:${name}\n`).join('');
      const answers = runGit(machine, checkout, ['cat-file', '--batch', '--follow-symlinks'], request);
      const [staged = null, ...rest] = blobsIn(answers).map((bytes) => bytes && docOf(file.store, bytes));
      return { staged, stashed: rest.slice(0, stashes.length), committed: rest.slice(stashes.length) };
    });

  // One operation may follow another before the verdict, so a file that has moved on is compared with every commit.
  const hasMovedOn = file.latest !== version.id;
  const didIt = copies.some(({ staged, stashed, committed }) => {
    if (version.sha256 === null) return [...stashed, ...committed].some(Boolean) && (!staged || hasMovedOn);
    const candidates = [staged, ...stashed, ...(hasMovedOn ? committed : [])];
    return indexedAt >= version.changedAt && candidates.some((doc) => doc && sameLines(doc, after));
  });
  if (busy || didIt) {
    const texts = copies.flatMap(({ staged, stashed, committed }) => [staged, ...stashed, ...committed]);
    return without(lost, ...texts.filter((doc) => doc !== null)).length === 0 ? 'kept' : 'discarded';
  }
  // Git's own version goes unseen if the file is edited before Stillkept looks: committed text, gone from the index.
  const wasSwitched = copies.some(
    ({ staged, committed }) =>
      staged && without(lost, staged).length === lost.length && committed.some((doc) => doc && sameLines(doc, earlier)),
  );
  return lost.length > 0 && wasSwitched ? 'kept' : 'none';
}

/** The answers of `cat-file --batch`, in order; null where there is no such file. */
function blobsIn(output: Buffer | null): (Buffer | null)[] {
  const blobs: (Buffer | null)[] = [];
  for (let at = 0; output && at < output.length;) {
    const end = output.indexOf('\n', at);
    if (end < 0) break;
    const [, type, size] = /^(?:[0-9a-f]+ )?(\w+) (\d+)$/.exec(output.toString('utf8', at, end)) ?? [];
    at = size === undefined ? end + 1 : end + 1 + Number(size) + 1;
    blobs.push(type === 'blob' ? output.subarray(end + 1, at - 1) : null);
  }
  return blobs;
}
