/** A person who deletes what Claude has just learnt is rejecting a lesson. Any sign of another writer rules that out. */
import path from 'node:path';
import { timesIn } from '../../src-shared/text/repeats.ts';
import type { History } from '../history/history.ts';
import { namesIn, statOrNull } from '../system/files.ts';
import type { Evidence } from './evidence.ts';
import { oftenerIn } from './nearby-changes.ts';
import type { FileChange } from './nearby-changes.ts';
import type { Sources } from './sources.ts';

/** A lesson with its heading, its reason and how to apply it. */
const MOST_LINES = 4;
/** A sync tool sets the mtime back to that of the original. Some file systems count in steps of 2 s. */
const FRESH_MS = 2000;
/** A task's activity, or a conflict copy, this near to the change is a sign of who made it. */
const NEAR_MS = 10_000;

/** Git's part is for the caller to rule out. */
export function rejectsLesson(sources: Sources, subject: FileChange, evidence: Evidence): boolean {
  return (
    takesOutLatestLines(sources.history, subject, evidence) &&
    !subject.version.byClaude &&
    // The user may edit by hand while some shell command runs, so a likely author proves nothing.
    subject.version.author?.certainty !== 'known' &&
    !hasSignOfSync(subject, evidence) &&
    !hasSignOfTask(sources, subject, evidence)
  );
}

function takesOutLatestLines({ versions, docs }: History, { file }: FileChange, evidence: Evidence): boolean {
  const { before, after } = evidence;
  const earlier = versions.previous(before);
  if (!earlier || after.lines.length === 0 || after.garbled) return false;
  const taught = docs.of(file.store, before.sha256);
  const removed = oftenerIn(taught, after);
  const count = removed.reduce((sum, line) => sum + timesIn(taught, line) - timesIn(after, line), 0);
  if (count === 0 || count > MOST_LINES || oftenerIn(after, taught).length > 0) return false;
  const untaught = docs.of(file.store, earlier.sha256);
  return removed.every((line) => timesIn(after, line) >= timesIn(untaught, line));
}

function hasSignOfSync({ version, file }: FileChange, { before }: Evidence): boolean {
  if (version.modifiedAt <= before.modifiedAt || Math.abs(version.changedAt - version.modifiedAt) > FRESH_MS)
    return true;
  const { dir, name: stem } = path.parse(file.realPath);
  return namesIn(dir)
    .filter((name) => name.startsWith(stem) && /[ck]onfli[ck]?t/i.test(name.slice(stem.length)))
    .some((name) => Math.abs((statOrNull(path.join(dir, name))?.ctimeMs ?? 0) - version.changedAt) < NEAR_MS);
}

function hasSignOfTask({ sessions }: Sources, { version, place }: FileChange, { copies, before }: Evidence): boolean {
  if (place.anchor.kind !== 'cowork') return false;
  const { lastActiveAt } = sessions.cowork;
  return copies.length > 0 || (lastActiveAt > before.changedAt && Math.abs(lastActiveAt - version.changedAt) < NEAR_MS);
}
