/** Decides which sightings may enter the history, and under which file. */
import type { Id } from '../../../src-shared/domain/model.ts';
import { namerFor } from '../../claude/naming.ts';
import type { Namer } from '../../claude/naming.ts';
import type { Sighting } from '../../claude/past/sighting.ts';
import { whyLeftOut } from '../../claude/trust.ts';
import type { FileRecord } from '../../history/files.ts';
import type { Fidelity } from '../../history/likeness.ts';
import type { Sources } from '../../incidents/sources.ts';
import { isGone, LARGEST_FILE, realPathOf } from '../../system/files.ts';

export interface Stored {
  readonly file: Id;
  /** How many versions it gained. */
  readonly versions: number;
}

function fidelityOf({ kind, exact, author }: Sighting): Fidelity {
  if (kind === 'loaded') return 'loaded';
  if (exact) return 'exact';
  return author?.subagent ? 'unstamped' : 'text';
}

export class SightingStore {
  readonly #sources: Sources;
  readonly #isWatching: boolean;
  /** By path in the layout, whether its links may be followed. */
  readonly #trusted = new Map<string, boolean>();
  #namer: Namer | undefined;

  /** `isWatching` says that a watcher runs now, in any process. */
  constructor(sources: Sources, isWatching: boolean) {
    this.#sources = sources;
    this.#isWatching = isWatching;
  }

  /** A file that is on disk gets its past only once it has a head. */
  isKept(path: string): boolean {
    if (this.#filesAt(path).length > 0) return true;
    return this.#isAllowed(path) && isGone(path);
  }

  /** Call it in a transaction. `isOriginal` says that a copy of the same record has given another author. */
  store(sighting: Sighting, { isOriginal }: { readonly isOriginal: boolean }): Stored[] {
    const { history, machine } = this.#sources;
    const { path, bytes, author } = sighting;
    const at = Math.floor(sighting.at);
    const isPast = at > 0 && at <= machine.now();
    if (!bytes || bytes.length > LARGEST_FILE || !isPast) return [];
    history.horizons.catchUp(machine.now());
    if (!history.horizons.allows(path, at)) return [];
    const state = {
      bytes,
      at,
      fidelity: fidelityOf(sighting),
      author: author && { ...author, certainty: 'known' as const },
    };
    const known = this.#filesAt(path);
    const gone = known.length === 0 && this.#addIfGone(path);
    const files = (gone ? this.#filesAt(path) : known).filter((file) => this.#takes(file, at));
    if (isOriginal) for (const file of files) history.rebuilding.correctAuthor(file, state);
    return files.map((file) => ({ file: file.id, versions: history.rebuilding.add(file, state) + Number(gone) }));
  }

  /** A session may name a file by where its link leads. */
  #filesAt(path: string): FileRecord[] {
    const { files } = this.#sources.history;
    const known = files.at(path);
    return (known ? [known] : files.leadingTo(path)).filter((file) => this.#isAllowed(file.path));
  }

  #isAllowed(file: string): boolean {
    const { layout, held } = this.#sources.locations;
    if (!layout.placeOf(file) || held.covers(file)) return false;
    const isTrusted = this.#trusted.get(file) ?? !whyLeftOut(layout, { file, real: realPathOf(file), isFolder: false });
    this.#trusted.set(file, isTrusted);
    return isTrusted;
  }

  #takes(file: FileRecord, at: number): boolean {
    const { horizons, versions, runs, forgetting } = this.#sources.history;
    if (!horizons.allows(file.path, at)) return false;
    const isForgotten = forgetting.paths.includes(file.path);
    const wasWatching = runs.covers(at, { isWatching: this.#isWatching });
    // Finding the first sight goes through the file's whole rebuilt past, and mostly it decides nothing.
    if (!isForgotten && !wasWatching) return true;
    const firstSeenAt = versions.first(file.id)?.at ?? Infinity;
    // Until it changed, a forgotten file went on holding what was forgotten.
    return at < firstSeenAt ? !isForgotten : !wasWatching;
  }

  /** Its head is a deletion that says when the file was found missing, since nothing tells when it went. */
  #addIfGone(path: string): boolean {
    const { history, locations, machine, sessions } = this.#sources;
    const place = locations.layout.placeOf(path);
    if (!place || history.files.at(path) || !isGone(path) || history.forgetting.paths.includes(path)) return false;
    this.#namer ??= namerFor(machine, locations, sessions);
    const fileId = history.files.add(path, place.store, this.#namer(path, place));
    history.files.noteReading(fileId, { realPath: realPathOf(path), signature: '', mode: null });
    const deletion = { fileId, bytes: null, at: machine.now(), exact: false, byClaude: false };
    history.versions.moveHead(history.addToPast({ ...deletion, source: 'transcript' }));
    return true;
  }
}
