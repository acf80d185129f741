/** Matches versions with the transcripts' write records, whichever comes first. */

import type { Suspect } from '../../src-shared/domain/model.ts';
import { STORES } from '../../src-shared/domain/stores.ts';
import { frontmatterLength } from '../../src-shared/text/blocks.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import { splitLines } from '../../src-shared/text/lines.ts';
import type { SessionActivity, SessionWrite } from '../claude/transcripts.ts';
import type { History } from '../history/history.ts';
import type { VersionRecord } from '../history/versions.ts';
import { realPathOf } from '../system/files.ts';
import { credit } from './credit.ts';
import type { Sources } from './sources.ts';

/** A call is recorded before the user is asked for permission; its result comes at once. */
const PERMISSION_MS = 30 * 60_000;
const RESULT_MS = 5000;
/** A file that is new to Stillkept and older than this is not worth a search among subagents. */
const JUST_WRITTEN_MS = 3_600_000;
/** Long enough for a first scan to reach the file. */
const RESULT_KEPT_MS = 60_000;
const CLOCK_TICK_MS = 10;
const VERSIONS_TRIED = 20;
const MOST_WAITING = 500;

interface Waiting extends SessionWrite {
  readonly expiresAt: number;
}

export class Attribution {
  /** Grows whenever a version gains an author. */
  authorsFound = 0;
  readonly #sources: Sources;
  readonly #history: History;
  #waiting: Waiting[] = [];
  /** Calls that are accounted for, so that their results explain no second version. */
  #settled: string[] = [];
  /** The last search among subagents: when it was made, and for changes since when. */
  #searched = { at: -Infinity, since: Infinity };
  #toSearchAgainSince = Infinity;

  constructor(sources: Sources) {
    this.#sources = sources;
    this.#history = sources.history;
  }

  /** Tries a session's new records on the versions that are stored, and keeps the rest for those to come. */
  add(activity: SessionActivity | null): void {
    if (!activity) return;
    this.#settled = [...this.#settled, ...activity.refused].slice(-MOST_WAITING);
    const soon = this.#sources.machine.now() + RESULT_KEPT_MS;
    const added = activity.writes.map((write) => ({
      ...write,
      path: realPathOf(write.path),
      expiresAt: write.done ? soon : Math.max(soon, write.at + PERMISSION_MS),
    }));
    const unplaced = added.filter((write) => this.#isOpen(write) && !this.#place(write));
    this.#waiting = [...this.#waiting, ...unplaced].filter((write) => this.#isOpen(write)).slice(-MOST_WAITING);
  }

  /** Tries the waiting records on a new version, and those of subagents. */
  follow({ fileId, origin, at, changedAt }: VersionRecord): void {
    const { realPath, store } = this.#history.files.get(fileId);
    this.#waiting = this.#waiting.filter(
      (write) => write.path !== realPath || (this.#isOpen(write) && !this.#place(write)),
    );
    const isChange = origin === 'change' && STORES[store].detectsLosses;
    const wasWritten = origin === 'first' ? at - changedAt < JUST_WRITTEN_MS : isChange;
    if (!wasWritten) return;
    this.#toSearchAgainSince = Math.min(this.#toSearchAgainSince, changedAt);
    // One search serves all the versions of a burst.
    if (at >= this.#searched.at || changedAt < this.#searched.since) this.#searchSubagents(this.#toSearchAgainSince);
  }

  /** Repeats the search among subagents for the versions since the last call. True if an author was found. */
  searchAgain(): boolean {
    const { authorsFound } = this;
    const since = this.#toSearchAgainSince;
    this.#toSearchAgainSince = Infinity;
    if (since < Infinity) this.#history.transaction(() => this.#searchSubagents(since));
    return this.authorsFound > authorsFound;
  }

  /** Records quote what was written, so they go when a text is forgotten. */
  clear(): void {
    this.#waiting = [];
  }

  #searchSubagents(since: number): void {
    this.#searched = { at: this.#sources.machine.now(), since };
    for (const activity of this.#sources.sessions.transcripts.followSubagents(since)) this.add(activity);
  }

  #isOpen({ expiresAt, call }: Waiting): boolean {
    return expiresAt > this.#sources.machine.now() && !this.#settled.includes(call ?? '');
  }

  #place(write: SessionWrite): boolean {
    const { files, versions } = this.#history;
    const certainty: Suspect['certainty'] = write.content === null && !write.edit ? 'likely' : 'known';
    // A record that quotes the text outweighs a shell command that only ran at the time.
    const isFree = ({ author }: VersionRecord): boolean =>
      !author || (certainty === 'known' && author.certainty !== 'known');
    const placed = files.leadingTo(write.path).filter((file) => {
      // A text that was replaced before the record was made is an earlier twin, and someone else's.
      const candidates = versions
        .ofFile(file.id, undefined, VERSIONS_TRIED)
        .filter((_, i, newestFirst) => (newestFirst[i - 1]?.changedAt ?? Infinity) > write.at - CLOCK_TICK_MS)
        .filter((version) => isFree(version) && version.origin !== 'own' && isInTime(write, version))
        .sort((a, b) => Math.abs(a.changedAt - write.at) - Math.abs(b.changedAt - write.at));
      const version = candidates.find((each) => this.#fits(write, each));
      if (version?.author) credit(this.#history, version, [{ ...write.author, certainty }]);
      else if (version) versions.setAuthor(version.id, { ...write.author, certainty });
      return version;
    });
    this.authorsFound += placed.length;
    if (placed.length && write.call) this.#settled.push(write.call);
    return placed.length > 0;
  }

  #fits({ content, edit, done, at }: SessionWrite, version: VersionRecord): boolean {
    const { blobs, versions } = this.#history;
    const textOf = (each?: VersionRecord): string => decode(blobs.find(each?.sha256 ?? '') ?? new Uint8Array()).text;
    if (content !== null) return bodyOf(content) === bodyOf(textOf(version));
    if (!edit) return done;
    // With no earlier text, any edit whose words are still there would fit. A result comes after its write.
    if (version.origin === 'first' && (!done || version.changedAt > at + CLOCK_TICK_MS)) return false;
    // Claude Code keeps the file's line ends, and may quote a frontmatter value.
    const plain = (text: string): string => text.replace(/[\r"']/g, '');
    const then = plain(textOf(versions.previous(version)));
    const now = plain(textOf(version));
    const from = plain(edit.from);
    const to = plain(edit.to);
    const times = (text: string, part: string): number => (part ? text.split(part).length : 0);
    return now.includes(to) && (times(now, to) > times(then, to) || times(now, from) < times(then, from));
  }
}

/** Claude Code lays out a note's frontmatter anew as it writes. */
function bodyOf(text: string): string {
  const lines = splitLines(text.replace(/^\uFEFF/, ''));
  return lines.slice(frontmatterLength(lines)).join('\n').trim();
}

function isInTime({ at, done }: SessionWrite, { sha256, changedAt }: VersionRecord): boolean {
  return sha256 !== null && changedAt > at - RESULT_MS && changedAt < at + (done ? RESULT_MS : PERMISSION_MS);
}
