/** Gives a version an author that was found after it was stored, and perhaps after it was judged. */
import type { Id, Suspect } from '../../src-shared/domain/model.ts';
import type { ShellWrite } from '../claude/plugin-records.ts';
import type { History } from '../history/history.ts';
import type { VersionRecord } from '../history/versions.ts';

const VERSIONS_TRIED = 200;

/** The first becomes the version's author. In its incident, they take the place of the author that it had. */
export function credit(history: History, version: VersionRecord, authors: readonly [Suspect, ...Suspect[]]): void {
  const { versions, incidents } = history;
  versions.setAuthor(version.id, authors[0]);
  const cause = incidents.causedBy(version.id);
  if (!cause) return;
  const incident = incidents.get(cause.id);
  const isOnlyLoss = incident.files.length === 1;
  const kept = incident.suspects.filter(
    ({ session, certainty }) => certainty === 'known' || !isOnlyLoss || session !== version.author?.session,
  );
  const added = authors.filter((author) => !kept.some(({ session }) => session === author.session));
  const suspects = [...kept, ...added];
  const likeliestFirst = (['known', 'likely', 'possible'] as const).flatMap((level) =>
    suspects.filter(({ certainty }) => certainty === level),
  );
  if (added.length > 0) incidents.amend(cause.id, { ...incident, suspects: likeliestFirst });
}

/** Credits what changed while the command ran. False while the state in which it left the file is not yet stored. */
export function creditShellWrite(history: History, file: Id, write: ShellWrite, author: Suspect): boolean {
  const newestFirst = history.versions
    .ofFile(file, undefined, VERSIONS_TRIED)
    .filter(({ source }) => source === 'watched');
  const isDuring = ({ sha256, at, changedAt }: VersionRecord, i: number): boolean => {
    if (sha256 !== null) return changedAt >= write.from && changedAt <= (write.changedAt ?? write.to);
    // A deletion has no time of its own, and may have been found much later.
    const wasThereBefore = (newestFirst[i + 1]?.changedAt ?? Infinity) <= write.to;
    return write.changedAt === null && at >= write.from && wasThereBefore;
  };
  for (const version of newestFirst.filter(isDuring)) {
    const { author: earlier, origin, byClaude } = version;
    // Only the Write and Edit tools go through Claude's temporary file.
    if (origin === 'own' || byClaude || earlier?.certainty === 'known' || earlier?.session === author.session) continue;
    if (!earlier) credit(history, version, [author]);
    else credit(history, version, [onlyPossible(earlier), onlyPossible(author)]);
  }
  const [latest] = newestFirst;
  if (!latest) return false;
  if (write.changedAt === null) return latest.sha256 === null ? latest.at >= write.from : latest.changedAt > write.to;
  return latest.sha256 === null ? latest.at > write.to : latest.changedAt >= write.changedAt;
}

function onlyPossible(suspect: Suspect): Suspect {
  return { ...suspect, certainty: 'possible' };
}
