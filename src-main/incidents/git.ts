/** Did git make this change, and does it still have what went? Every command here only reads. */
import path from 'node:path';
import { EMPTY_DOC, sameLines, without } from '../../src-shared/text/lines.ts';
import type { Doc, Line } from '../../src-shared/text/lines.ts';
import { checkoutOf, gitFolderOf } from '../claude/project-key.ts';
import type { FileRecord } from '../history/files.ts';
import type { VersionRecord } from '../history/versions.ts';
import { realPathOf, statOrNull } from '../system/files.ts';
import type { Machine } from '../system/machine.ts';
import { GitFile } from './git-file.ts';

const IN_PROGRESS = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'rebase-merge', 'rebase-apply'];
/** The reflog counts in whole seconds. */
const REFLOG_TICK_MS = 1000;

function isBusy(gitFolder: string): boolean {
  return IN_PROGRESS.some((name) => statOrNull(path.join(gitFolder, name)));
}

export function gitIsBusy(realPath: string): boolean {
  const checkout = checkoutOf(path.dirname(realPath));
  const gitFolder = checkout && gitFolderOf(checkout);
  return gitFolder ? isBusy(gitFolder) : false;
}

export interface GitQuestion {
  readonly file: FileRecord;
  readonly before: VersionRecord;
  readonly version: VersionRecord;
  readonly after: Doc;
  readonly lost: readonly Line[];
}

/** `kept`: git did it and has the text. `discarded`: git did it and does not. `none`: git did not do it. */
export function gitsPart(machine: Machine, question: GitQuestion): 'kept' | 'discarded' | 'none' {
  const { file, lost } = question;
  // A link and its target may be in two repositories, and a path may be a link on one branch only.
  const ownPath = path.join(realPathOf(path.dirname(file.path)), path.basename(file.path));
  const copies = [...new Set([file.realPath, ownPath])].flatMap((each) => GitFile.at(machine, each, file.store) ?? []);
  if (!copies.some((copy) => madeTheChange(copy, question, machine.platform))) return 'none';
  return without(lost, ...copies.flatMap((copy) => copy.recentTexts())).length === 0 ? 'kept' : 'discarded';
}

function madeTheChange(copy: GitFile, question: GitQuestion, platform: NodeJS.Platform): boolean {
  const { before, version } = question;
  if (isBusy(copy.gitFolder)) return true;
  // Git writes its index after the files.
  const index = statOrNull(path.join(copy.gitFolder, 'index'));
  if (!index || index.mtimeMs < Math.min(before.changedAt, version.changedAt)) return false;
  if (wasMovedAway(copy, question) || wasStashed(copy, question)) return true;
  if (version.sha256 === null) {
    // The index is born as a lock file: before `git rm` removes a file, but after a removal that `git add` only records.
    const wasLocked = Math.floor(index.birthtimeMs) <= version.modifiedAt && version.modifiedAt <= index.mtimeMs;
    return wasLocked && !copy.staged && copy.recentTexts().length > 0;
  }
  return index.mtimeMs >= version.changedAt && !hasOtherWriter(question, platform) && wasCheckedOut(copy, question);
}

/** One operation may follow another before the verdict. */
function hasMovedOn({ file, version }: GitQuestion): boolean {
  return file.latest !== version.id;
}

/** A switch, reset, merge or rebase took the lines. This holds even if the file was edited before Stillkept looked. */
function wasMovedAway(copy: GitFile, question: GitQuestion): boolean {
  const { before, lost } = question;
  const holdsAny = (doc: Doc | undefined): boolean => without(lost, doc ?? EMPTY_DOC).length < lost.length;
  const moves = copy.moves().filter(({ at }) => at > before.changedAt - REFLOG_TICK_MS);
  if (!hasMovedOn(question) && holdsAny(moves[0]?.to)) return false;
  return moves.some(({ from, to }) => holdsAny(from) && !holdsAny(to));
}

/** What a stash leaves behind is the commit's text or the index's, or no file. */
function wasStashed(copy: GitFile, { before, version, after, lost }: GitQuestion): boolean {
  return copy
    .stashes()
    .filter(({ at }) => at > before.changedAt - REFLOG_TICK_MS)
    .some(({ saved, left }) => {
      const isLeft = version.sha256 === null ? !left.base : [left.base, left.staged].some((doc) => isSame(doc, after));
      return isLeft && without(lost, ...saved).length < lost.length;
    });
}

function isSame(doc: Doc | undefined, other: Doc): boolean {
  return doc !== undefined && sameLines(doc, other);
}

/** Git makes a new file each time. Windows hands the old creation time on to it, so there that says nothing. */
function hasOtherWriter(question: GitQuestion, platform: NodeJS.Platform): boolean {
  const { file, before, version } = question;
  if (version.byClaude) return true;
  const bornAt = platform === 'win32' || hasMovedOn(question) ? 0 : (statOrNull(file.realPath)?.birthtimeMs ?? 0);
  return bornAt > 0 && bornAt < before.changedAt;
}

/** `restore` and its like leave no log. They write a text that git had stored before, while `add` stores it afterwards. */
function wasCheckedOut(copy: GitFile, question: GitQuestion): boolean {
  const candidates = hasMovedOn(question) ? copy.recentTexts() : [copy.staged ?? []].flat();
  return candidates.some((text) => sameLines(text, question.after) && copy.storedAt(text) < question.version.changedAt);
}
