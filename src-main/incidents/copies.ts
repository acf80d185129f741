/** What Cowork's session copies say about a change to the shared file. */
import path from 'node:path';
import type { Suspect } from '../../src-shared/domain/model.ts';
import type { CoworkSessions } from '../claude/cowork-sessions.ts';
import type { History } from '../history/history.ts';
import type { VersionRecord } from '../history/versions.ts';

/** A task whose record was touched this near to the write was probably running. */
const ACTIVE_MS = 2 * 60_000;
/** Only so many records are parsed for an alert; the rest are taken as last read. */
const CLOSELY_READ = 5;

/** The shared file is `<account>/memory/CLAUDE.md`. */
export function accountPrefixOf(shared: string): string {
  return path.dirname(path.dirname(shared)) + path.sep;
}

/** Copies that said, at any time, exactly what this version of the shared file says. */
export function copiesBehind(history: History, version: VersionRecord): VersionRecord[] {
  if (version.sha256 === null) return [];
  return history.versions.copiesSaying(version.fingerprint, accountPrefixOf(version.path));
}

/** The task that probably made an ordinary change. One that got the text afterwards only started from it. */
export function taskBehind(history: History, sessions: CoworkSessions, version: VersionRecord): Suspect | null {
  const earlier = copiesBehind(history, version).filter((copy) => copy.changedAt <= version.changedAt);
  const [first] = suspectsAmong(sessions, earlier, { writtenAt: version.changedAt, isBlank: false });
  return first?.certainty === 'likely' ? first : null;
}

/** Among equal copies, the session that was last active comes first. A blank copy alone is no evidence. */
export function suspectsAmong(
  sessions: CoworkSessions,
  copies: readonly VersionRecord[],
  { writtenAt, isBlank }: { readonly writtenAt: number; readonly isBlank: boolean },
): Suspect[] {
  const ranked = copies
    .map((copy) => ({ copy: copy.path, activeAt: sessions.roughActivity(copy.path) }))
    .sort((a, b) => b.activeAt - a.activeAt)
    .map(({ copy }, rank) => (rank < CLOSELY_READ ? sessions.ofCopy(copy) : sessions.rememberedOfCopy(copy)))
    .sort((a, b) => (b.lastActiveAt ?? 0) - (a.lastActiveAt ?? 0));
  return ranked.flatMap(({ id, title, lastActiveAt }, rank): Suspect | [] => {
    const wasActive = Math.abs(writtenAt - (lastActiveAt ?? 0)) < ACTIVE_MS;
    if (isBlank && !wasActive) return [];
    return { session: id, title, certainty: rank === 0 && (wasActive || ranked.length === 1) ? 'likely' : 'possible' };
  });
}
