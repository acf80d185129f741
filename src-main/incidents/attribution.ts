/** Matches versions with the transcripts' write records, whichever comes first. */

import type { Suspect } from '../../src-shared/domain/model.ts';
import { frontmatterLength } from '../../src-shared/text/blocks.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import { splitLines } from '../../src-shared/text/lines.ts';
import type { SessionActivity, SessionWrite } from '../claude/transcripts.ts';
import type { History } from '../history/history.ts';
import type { VersionRecord } from '../history/versions.ts';
import { realPathOf } from '../system/files.ts';

/** A call is recorded before the user is asked for permission; its result comes at once. */
const [PERMISSION_MS, RESULT_MS] = [30 * 60_000, 5000];
/** Long enough for a first scan to reach the file. */
const RESULT_KEPT_MS = 60_000;
const CLOCK_TICK_MS = 10;
const VERSIONS_TRIED = 20;
const MOST_WAITING = 500;

interface Waiting extends SessionWrite {
  readonly expiresAt: number;
}

export class Attribution {
  readonly #history: History;
  readonly #now: () => number;
  #waiting: Waiting[] = [];
  readonly #heard: Waiting[] = [];
  /** Calls that are accounted for, so that their results explain no second version. */
  #settled: string[] = [];

  constructor(history: History, now: () => number) {
    this.#history = history;
    this.#now = now;
  }

  hear({ writes, refused }: SessionActivity): void {
    this.#settled = [...this.#settled, ...refused].slice(-MOST_WAITING);
    const soon = this.#now() + RESULT_KEPT_MS;
    for (const write of writes) {
      const expiresAt = write.done ? soon : Math.max(soon, write.at + PERMISSION_MS);
      this.#heard.push({ ...write, path: realPathOf(write.path), expiresAt });
    }
  }

  /** Records quote what was written, so they go when a text is forgotten. */
  clear(): void {
    this.#waiting = [];
    this.#heard.length = 0;
  }

  /** True if a version has gained an author. Records that were tried before are tried again only for new versions. */
  match({ newVersions }: { readonly newVersions: boolean }): boolean {
    const isOpen = (write: Waiting): boolean =>
      write.expiresAt > this.#now() && !this.#settled.includes(write.call ?? '');
    const heard = this.#heard.splice(0);
    const all = [...this.#waiting, ...heard];
    const placed = new Set((newVersions ? all : heard).filter((write) => isOpen(write) && this.#place(write)));
    this.#waiting = all.filter((write) => !placed.has(write) && isOpen(write)).slice(-MOST_WAITING);
    return placed.size > 0;
  }

  #place(write: SessionWrite): boolean {
    const { files, versions } = this.#history;
    const placed = files.leadingTo(write.path).filter((file) => {
      // A text that was replaced before the record was made is an earlier twin, and someone else's.
      const candidates = versions
        .ofFile(file.id, undefined, VERSIONS_TRIED)
        .filter((_, i, newestFirst) => (newestFirst[i - 1]?.changedAt ?? Infinity) > write.at - CLOCK_TICK_MS)
        .filter((version) => !version.author && version.verdict !== 'own' && isInTime(write, version))
        .sort((a, b) => Math.abs(a.changedAt - write.at) - Math.abs(b.changedAt - write.at));
      const certainty: Suspect['certainty'] = write.content === null && !write.edit ? 'likely' : 'known';
      const version = candidates.find((each) => this.#fits(write, each));
      if (version) versions.setAuthor(version.id, { ...write.author, certainty });
      return version;
    });
    if (placed.length && write.call) this.#settled.push(write.call);
    return placed.length > 0;
  }

  #fits({ content, edit, done }: SessionWrite, version: VersionRecord): boolean {
    const { blobs, versions } = this.#history;
    const textOf = (each?: VersionRecord): string => decode(blobs.find(each?.sha256 ?? '') ?? new Uint8Array()).text;
    if (content !== null) return bodyOf(content) === bodyOf(textOf(version));
    if (!edit) return done;
    // Claude Code keeps the file's line ends, and may quote a frontmatter value.
    const plain = (text: string): string => text.replace(/[\r"']/g, '');
    const [then, now] = [plain(textOf(versions.previous(version))), plain(textOf(version))];
    const [from, to] = [plain(edit.from), plain(edit.to)];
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
