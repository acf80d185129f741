/** Opens a notice for what went missing while Stillkept was not watching, and is missing still. */

import path from 'node:path';
import type { Id, Rule } from '../../../src-shared/domain/model.ts';
import { isTaskSkill } from '../../../src-shared/domain/skills.ts';
import { isTaskCopy, STORES } from '../../../src-shared/domain/stores.ts';
import { without } from '../../../src-shared/text/lines.ts';
import { rootOf, usersFolderOf } from '../../claude/layout.ts';
import { INDEX_NAME, isNote, noteOf } from '../../claude/memory-index.ts';
import { iso } from '../../history/database.ts';
import type { FileRecord } from '../../history/files.ts';
import type { History } from '../../history/history.ts';
import { happenedAt } from '../../history/versions.ts';
import { isFolder } from '../../system/files.ts';
import type { Work } from '../../system/slices.ts';
import { burstOf, weighDeletion } from '../deletions.ts';
import { fileChangeOf, SAME_MOMENT_MS } from '../nearby-changes.ts';
import type { Sources } from '../sources.ts';
import { addToKnownLoss } from './known-loss.ts';
import { isAccountedFor, pastLossesOf } from './past-losses.ts';
import type { PastLoss } from './past-losses.ts';
import { Whereabouts } from './whereabouts.ts';

const MANY_NOTES = 3;

/** `files` have gained past versions. Returns how many notices it opened. It may be repeated, and stopped at any step. */
export function* noticeAlreadyLost(sources: Sources, files: Iterable<Id>): Work<number> {
  const { history, locations } = sources;
  const wanted = new Set(files);
  if (wanted.size === 0) return 0;
  const whereabouts = new Whereabouts(sources);
  const byFolder = new Map<string, PastLoss[]>();
  const judged = new Set<string>();
  for (const file of history.files.all().filter(({ id }) => wanted.has(id))) {
    const place = locations.layout.placeOf(file.path);
    if (!place || isTaskCopy(file) || !STORES[file.store].detectsLosses || judged.has(file.realPath)) continue;
    // Projects and worktrees are removed on purpose, and leave nowhere to put their files back.
    const usersFolder = usersFolderOf(place);
    if (usersFolder && !isFolder(usersFolder)) continue;
    const losses = yield* pastLossesOf(history, whereabouts, file);
    if (losses.length === 0) continue;
    judged.add(file.realPath);
    const folder = isDefinition(file) && !isTaskSkill(file) ? rootOf(place) : place.folder;
    byFolder.set(folder, (byFolder.get(folder) ?? []).concat(losses));
  }

  let opened = 0;
  for (const [folder, losses] of byFolder) {
    for (const cause of byCause(history, losses)) {
      yield;
      if (history.transaction(() => openNotice(sources, folder, cause))) opened++;
    }
  }
  return opened;
}

function isDefinition({ store }: FileRecord): boolean {
  return STORES[store].holds === 'definitions';
}

function timeOf({ before, after }: PastLoss): number {
  return Math.max(before.at, Math.min(after.at, happenedAt(after)));
}

/** When a file was deleted is seldom known, so all deletions in a folder count as one cause. */
function byCause(history: History, losses: readonly PastLoss[]): PastLoss[][] {
  const causes: PastLoss[][] = [];
  const inOrder = losses.toSorted((a, b) => timeOf(a) - timeOf(b));
  for (const loss of inOrder.filter(({ kind }) => kind !== 'deleted')) {
    const cause = causes.at(-1);
    if (cause?.[0] && timeOf(loss) - timeOf(cause[0]) <= SAME_MOMENT_MS) cause.push(loss);
    else causes.push([loss]);
  }
  const deletions = inOrder.filter(({ kind }) => kind === 'deleted');
  return [...causes, withoutTidying(history, deletions)];
}

/** A note or two that went with their index lines were tidied away. */
function withoutTidying(history: History, deletions: readonly PastLoss[]): PastLoss[] {
  const byDelisting = Map.groupBy(deletions, ({ file }) => delistingOf(history, file));
  return [...byDelisting].flatMap(([delisting, group]) =>
    delisting === null || group.length >= MANY_NOTES ? group : [],
  );
}

/** The version of the index that dropped a note, or 0 if none listed it. Null if it is listed, or has no index. */
function delistingOf({ files, versions, docs }: History, note: FileRecord): Id | null {
  const index = isNote(note) ? files.at(path.join(path.dirname(note.path), INDEX_NAME)) : undefined;
  if (!index?.sha256) return null;
  let later: Id | null = null;
  for (const { id, sha256 } of versions.ofFile(index.id)) {
    if (docs.of(index.store, sha256).lines.some((entry) => noteOf(entry, index.path) === note.path)) return later;
    later = id;
  }
  return 0;
}

function ruleOf({ history, locations }: Sources, first: PastLoss, losses: readonly PastLoss[]): Rule {
  if (first.kind === 'deleted' && isDefinition(first.file)) {
    const changes = losses.flatMap(({ after }) => fileChangeOf(history, locations.layout, after) ?? []);
    return (changes[0] && weighDeletion(history, changes[0], burstOf(changes))?.rule) ?? first.rule;
  }
  if (first.kind !== 'deleted' || !losses.every(({ file }) => isNote(file))) return first.rule;
  return losses.length >= MANY_NOTES ? 'notes-deleted' : 'note-deleted';
}

/** The watcher has gone on since the verdicts. A file that was mended or forgotten meanwhile is left out. */
function openNotice(sources: Sources, folder: string, cause: readonly PastLoss[]): boolean {
  const { history } = sources;
  const { incidents, files, versions, docs } = history;
  const isStillMissing = ({ file, after, lost }: PastLoss): boolean => {
    const now = files.at(file.path);
    if (now?.id !== file.id || isAccountedFor(history, after)) return false;
    return without(lost, docs.of(now.store, now.sha256)).length > 0;
  };
  const losses: PastLoss[] = [];
  for (const loss of cause.filter(isStillMissing)) {
    if (!addToKnownLoss(history, loss)) losses.push(loss);
  }
  const [first] = losses;
  if (!first) return false;
  const { kind, backTo, after } = first;
  const details = { alreadyLost: true, ...(backTo !== undefined && { backTo: iso(backTo) }) };
  const suspects = after.author ? [after.author] : [];
  const id = incidents.open(
    { kind, level: 'notice', rule: ruleOf(sources, first, losses), suspects, details },
    timeOf(first),
  );
  for (const loss of losses) {
    const ids = { fileId: loss.file.id, before: loss.before.id, after: loss.after.id };
    incidents.addLoss(id, { ...loss, ...ids, lostCount: loss.lost.length }, { at: timeOf(loss), folder, root: null });
    if (loss.after.source !== 'watched') versions.setVerdict(loss.after.id, loss.kind);
  }
  return true;
}
