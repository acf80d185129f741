/** Fits what transcripts show into a file's past, so that the result is the same in whatever order they are read. */
import { isSameWriter } from '../../src-shared/domain/model.ts';
import { isIndex } from '../claude/memory-index.ts';
import { sha256 } from '../system/files.ts';
import type { Database } from './database.ts';
import type { FileRecord } from './files.ts';
import { areAlike, isMoreFaithful, loadedFormOf } from './likeness.ts';
import type { Account, Fidelity } from './likeness.ts';
import { addToPast } from './past.ts';
import { dropBlobIfUnused, summariseAgain } from './pruning.ts';
import { dropRepeatsBefore, firstAuthorOfRepeats, noteRepeat, takeRepeats } from './repeats.ts';
import type { Repeat } from './repeats.ts';
import type { Tables } from './tables.ts';
import type { VersionRecord } from './versions.ts';

/** What a file held at one time, with who wrote it then, if anybody did. */
export type PastState = Account & Repeat;

/** A record is made this long after its write at most. */
const RECORD_DELAY_MS = 5000;
/** Well past the 30 days for which Claude Code keeps transcripts. */
const REPEATS_KEPT_MS = 90 * 86_400_000;
const MOST_RECENT = 32;
const LARGEST_RECENT = 2 ** 16;

function fidelityOf({ exact, loadedOnly, author }: VersionRecord): Fidelity {
  if (exact) return 'exact';
  if (loadedOnly) return 'loaded';
  return author?.subagent ? 'unstamped' : 'text';
}

function flagsOf({ fidelity }: Account): { exact: boolean; loadedOnly: boolean } {
  return { exact: fidelity === 'exact', loadedOnly: fidelity === 'loaded' };
}

export class Rebuilding {
  readonly #db: Database;
  readonly #history: Tables;
  /** Session after session is compared with the same few versions. */
  readonly #recentBytes = new Map<string, Uint8Array>();

  constructor(db: Database, history: Tables) {
    this.#db = db;
    this.#history = history;
  }

  /** Returns how many versions the file gained. Its head stays where it is. Call it in a transaction. */
  add(file: FileRecord, state: PastState): number {
    const { earlier, later } = this.#history.versions.around(file.id, state.at);
    // The file may have gone on holding the text that was forgotten.
    if (earlier?.redacted || later?.redacted) return 0;
    const hash = sha256(state.bytes);
    const twin = [earlier, later].find((version) => version?.sha256 === hash || this.#says(file, version, state));
    if (!twin && earlier && this.#wasJustReplaced(file, earlier, state)) return 0;

    const displaced = [
      ...(twin === earlier ? [] : this.#displace(file, earlier, { from: state.at + 1 })),
      ...(twin === later ? [] : this.#displace(file, later, { to: state.at - 1 })),
    ];
    // Where another text was seen between the two, the file has returned to this one.
    if (twin && displaced.every((each) => areAlike(each, state, { isIndex: isIndex(file) }))) {
      for (const each of displaced) noteRepeat(this.#db, twin.id, each);
      if (twin.source === 'transcript') this.#improve(twin, state);
      else this.#credit(twin, state);
      return 0;
    }
    const { bytes, at, author } = state;
    const version = { fileId: file.id, bytes, at, byClaude: author !== null, ...flagsOf(state) };
    const id = addToPast(this.#db, this.#history, { ...version, source: 'transcript' });
    if (author) this.#history.versions.setAuthor(id, author);
    this.#keepRecent(hash, bytes);
    return displaced.reduce((added, each) => added + this.add(file, each), 1);
  }

  /** For a write that was added before under the name of another session. Call `add` afterwards. */
  correctAuthor(file: FileRecord, state: PastState): void {
    const { versions } = this.#history;
    const { earlier, later } = versions.around(file.id, state.at);
    for (const version of [earlier, later]) {
      if (!version) continue;
      const [copy] = takeRepeats(this.#db, version.id, { from: state.at, to: state.at });
      const isByCopy = copy?.author ? isSameWriter(copy.author, version.author) : version.at === state.at;
      if (isByCopy) versions.setAuthor(version.id, state.author);
    }
  }

  /** Whether a transcript shows a session writing this version's whole text. */
  hasRecordedWrite(version: VersionRecord): boolean {
    return firstAuthorOfRepeats(this.#db, version.id) !== null;
  }

  dropOldRepeats(now: number): void {
    dropRepeatsBefore(this.#db, now - REPEATS_KEPT_MS);
  }

  #accountOf(version: VersionRecord | undefined): Account | null {
    const bytes = version?.sha256 ? this.#bytesOf(version.sha256) : null;
    return version && bytes ? { bytes, fidelity: fidelityOf(version) } : null;
  }

  #bytesOf(hash: string): Uint8Array | null {
    const bytes = this.#recentBytes.get(hash) ?? this.#history.blobs.find(hash);
    if (bytes) this.#keepRecent(hash, bytes);
    return bytes;
  }

  #keepRecent(hash: string, bytes: Uint8Array): void {
    if (this.#recentBytes.size >= MOST_RECENT) this.#recentBytes.clear();
    if (bytes.length <= LARGEST_RECENT) this.#recentBytes.set(hash, bytes);
  }

  #says(file: FileRecord, version: VersionRecord | undefined, state: PastState): boolean {
    if (version?.exact && state.fidelity === 'exact') return version.sha256 === sha256(state.bytes);
    const account = this.#accountOf(version);
    return account !== null && areAlike(account, state, { isIndex: isIndex(file) });
  }

  /** A write's record also shows the text before it, and the watcher may have stored the write by then. */
  #wasJustReplaced(file: FileRecord, earlier: VersionRecord, state: PastState): boolean {
    const isJustAfter = earlier.source === 'watched' && state.at - earlier.at < RECORD_DELAY_MS;
    return isJustAfter && !state.author && this.#says(file, this.#history.versions.previous(earlier), state);
  }

  /** A version that Stillkept saw for itself can only gain an author. */
  #credit(version: VersionRecord, state: PastState): void {
    noteRepeat(this.#db, version.id, state);
    const wasAlreadyThere = state.at > version.at + RECORD_DELAY_MS;
    // With no version before it to compare, a first sight may have been credited to an earlier edit.
    const isOpen = version.origin === 'first' || (version.origin === 'change' && version.author?.certainty !== 'known');
    if (state.author && isOpen && !wasAlreadyThere)
      this.#history.versions.setAuthor(version.id, firstAuthorOfRepeats(this.#db, version.id));
  }

  /** A rebuilt version has the most faithful bytes that were seen, and the earliest time. */
  #improve(version: VersionRecord, state: PastState): void {
    const { versions } = this.#history;
    if (isMoreFaithful(state.fidelity, fidelityOf(version))) this.#replaceBytes(version, state);
    // A write that changed only what is not loaded is no older than itself.
    const isFirstWrite = version.loadedOnly && state.author !== null;
    const isOfThatWrite = state.fidelity === 'loaded' || version.at - state.at < RECORD_DELAY_MS;
    const keepsAuthor = version.author !== null && state.author === null && isOfThatWrite;
    if ((isFirstWrite || state.at < version.at) && !keepsAuthor) {
      noteRepeat(this.#db, version.id, { at: version.at, fidelity: fidelityOf(version), author: version.author });
      versions.setTime(version, state.at);
      versions.setAuthor(version.id, state.author);
    }
    noteRepeat(this.#db, version.id, state);
  }

  #replaceBytes(version: VersionRecord, account: Account): void {
    const { versions, blobs, search } = this.#history;
    const hash = sha256(account.bytes);
    versions.setBytes(version.id, { sha256: hash, ...flagsOf(account) });
    // Mostly the bytes were right, and are now proven.
    if (hash === version.sha256) return;
    blobs.put(account.bytes);
    dropBlobIfUnused(this.#db, version.sha256);
    summariseAgain(this.#db, this.#history, version.id, account.bytes);
    const next = versions.next(version);
    if (next) summariseAgain(this.#db, this.#history, next.id);
    search.indexAgainLater(version.fileId);
  }

  /** Takes away the repeats that a new version cuts off from their own. */
  #displace(file: FileRecord, version: VersionRecord | undefined, span: { from?: number; to?: number }): PastState[] {
    const repeats = version ? takeRepeats(this.#db, version.id, span) : [];
    const account = repeats.length > 0 && this.#accountOf(version);
    if (!version || !account) return [];
    const losesAuthor = repeats.some(({ author }) => author && isSameWriter(author, version.author));
    if (losesAuthor && span.to !== undefined)
      this.#history.versions.setAuthor(version.id, firstAuthorOfRepeats(this.#db, version.id));
    const hasLoads = repeats.some(({ fidelity }) => fidelity === 'loaded');
    const loaded = hasLoads ? Buffer.from(loadedFormOf(account, { isIndex: isIndex(file) })) : account.bytes;
    return repeats.map((repeat) => ({ ...repeat, bytes: repeat.fidelity === 'loaded' ? loaded : account.bytes }));
  }
}
