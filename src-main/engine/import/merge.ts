/** Takes one old file's versions into the history. Each transaction leaves it sound, and a second run completes the first. */
import type { Id } from '../../../src-shared/domain/model.ts';
import type { Store } from '../../../src-shared/domain/stores.ts';
import type { FileName } from '../../claude/naming.ts';
import type { Eraser } from '../../history/forgetting/eraser.ts';
import type { History } from '../../history/history.ts';
import { newChain } from '../../history/importing.ts';
import type { Chain, OldVersion } from '../../history/importing.ts';
import { WAITING } from '../../history/imports.ts';
import type { ImportedFile, OldFile } from '../../history/imports.ts';
import { realPathOf } from '../../system/files.ts';
import type { ForeignFile, ForeignHistory } from './foreign-history.ts';

/** Where an old file's history is kept here. */
export interface Destination extends FileName {
  readonly path: string;
  readonly store: Store;
}

/** Work whose steps are run in transactions, so that it may pause only where the history is sound. */
export type Steps<Result> = Generator<void, Result>;

export interface Source extends Pick<ForeignFile, 'head' | 'versions'>, Pick<ForeignHistory, 'bytesOf'> {
  readonly old: OldFile;
}

interface Merged {
  /** How many versions are, or would be, new here. */
  readonly added: number;
  /** The version here that stands for the old file's head. */
  readonly last: Id | null;
}

function isSame(one: OldVersion, other: OldVersion | null): boolean {
  return one.at === other?.at && one.sha256 === other.sha256;
}

function realPathHere({ path }: Destination): string {
  return path.startsWith(WAITING) ? path : realPathOf(path);
}

export class Merge {
  readonly #history: History;
  readonly #now: number;
  readonly #eraser: Eraser | null;

  /** `eraser` takes forgotten texts out of the versions that are added. */
  constructor(history: History, now: number, eraser: Eraser | null = null) {
    this.#history = history;
    this.#now = now;
    this.#eraser = eraser;
  }

  /** How many versions `take` would add. It writes nothing. */
  *count(source: Source, to: Destination): Steps<number> {
    const chain = newChain();
    const mayEnter = this.#horizonOf(source, to);
    const file = this.#fileAt(to);
    let added = 0;
    for (const version of source.versions()) {
      const isHere = file !== undefined && this.#history.importing.twinOf(file, version, chain) !== undefined;
      if (!isHere && mayEnter(version)) added++;
      yield;
    }
    return added;
  }

  /** Returns how many versions were new. */
  *take(source: Source, to: Destination): Steps<number> {
    const { imports, versions } = this.#history;
    const chain = newChain();
    const { added, last } = yield* this.#copy(source, to, chain);
    const entry = imports.find(source.old);
    if (!entry || last === null) return added;
    // An older backup of the same computer says nothing of what its files hold now.
    const known = entry.last === null ? null : versions.get(entry.last);
    const isOlder = known !== null && !chain.taken.has(known.id) && known.at > versions.get(last).at;
    if (!isOlder) imports.setLast(entry.id, last);
    return added;
  }

  /** Takes an imported file's history to another place. It leaves the old place in one step, once the new one has it all. */
  *move(entry: ImportedFile, to: Destination): Steps<void> {
    const { imports, importing, versions, blobs } = this.#history;
    if (this.#rename(entry, to)) return yield;
    const all = imports.versionsOf(entry).map((id) => versions.get(id));
    const head = all.find(({ id }) => id === entry.last) ?? null;
    const bytesOf = (hash: string): Uint8Array => blobs.get(hash) ?? new Uint8Array();
    // One may be thinned or forgotten meanwhile, or be damaged.
    const intact = (): Iterable<OldVersion> => all.values().filter(({ sha256 }) => !sha256 || blobs.find(sha256));
    const { last } = yield* this.#copy({ old: entry, head, versions: intact, bytesOf }, to, newChain());

    // Another process may have moved it meanwhile.
    if (imports.find(entry)?.fileId !== entry.fileId) return;
    for (const { id } of all) importing.withdraw(entry, id);
    const file = this.#fileAt(to);
    if (file === undefined) imports.drop(entry.id);
    else imports.move(entry.id, { file, last });
    importing.tidy(entry.fileId);
  }

  *#copy(source: Source, to: Destination, chain: Chain): Steps<Merged> {
    const { imports, importing } = this.#history;
    let mayEnter = this.#horizonOf(source, to);
    let added = 0;
    let last: Id | null = null;
    let entered: { file: Id; entry: Id } | undefined;
    for (const version of source.versions()) {
      yield;
      let file = this.#fileAt(to);
      // It may have been forgotten during the pause.
      if (file === undefined) mayEnter = this.#horizonOf(source, to);
      const twin = file === undefined ? undefined : importing.twinOf(file, version, chain);
      if (twin === undefined && !mayEnter(version)) continue;
      file ??= this.#newFile(to, source.old);
      const id = twin ?? this.#add(source, file, version, chain);
      if (twin === undefined) added++;
      if (entered?.file !== file) entered = { file, entry: imports.enter(source.old, file) };
      imports.link(entered.entry, id);
      if (isSame(version, source.head)) last = id;
    }
    return { added, last };
  }

  /** Mostly the old place holds nothing else and the new one nothing yet. Then the versions stay, with their ids. */
  #rename(entry: ImportedFile, to: Destination): boolean {
    const { files, imports, horizons } = this.#history;
    const isAlone = !files.at(entry.path) && imports.ofFile(entry.fileId).length === 1;
    const isFree = this.#fileAt(to) === undefined && horizons.lostUntil(to.path) === -Infinity;
    if (!isAlone || !isFree || this.#fileAt(entry) !== entry.fileId) return false;
    files.relocate(entry.fileId, { path: to.path, realPath: realPathHere(to) });
    files.add(to.path, to.store, to);
    files.dropEmptyProjects();
    imports.move(entry.id, { file: entry.fileId, last: entry.last });
    // What was thinned must not come back under the new name.
    const thinnedUntil = horizons.lostUntil(entry.path);
    if (thinnedUntil > -Infinity) horizons.noteThinning(to.path, thinnedUntil);
    return true;
  }

  #add(source: Source, file: Id, version: OldVersion, chain: Chain): Id {
    const bytes = version.sha256 === null ? null : source.bytesOf(version.sha256);
    const erased = bytes && this.#eraser?.fromBytes(bytes);
    const kept = erased ? { version: { ...version, redacted: true }, bytes: erased } : { version, bytes };
    return this.#history.importing.add({ file, ...kept, now: this.#now }, chain);
  }

  #fileAt({ path }: Pick<Destination, 'path'>): Id | undefined {
    return this.#history.files.idAt(path);
  }

  #newFile(to: Destination, { mode }: OldFile): Id {
    const { files } = this.#history;
    const file = files.add(to.path, to.store, to);
    files.noteReading(file, { realPath: realPathHere(to), signature: '', mode });
    return file;
  }

  /** What was forgotten or thinned here stays away. Thinning never takes a file's latest text, so that may still come. */
  #horizonOf({ old, head }: Source, to: Destination): (version: OldVersion) => boolean {
    const { horizons, importing } = this.#history;
    const horizon = Math.max(horizons.lostUntil(to.path), horizons.lostUntil(WAITING + old.oldPath));
    const file = this.#fileAt(to);
    const wasThinned = file !== undefined && horizon > -Infinity && importing.reachesBackTo(file, horizon);
    return (version) => version.at > horizon || (wasThinned && isSame(version, head));
  }
}
