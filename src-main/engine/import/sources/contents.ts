/** A source's files and versions. Of a version only its number is held, and the rest is read again when it is wanted. */
import { createHash } from 'node:crypto';
import { WAITING } from '../../../history/imports.ts';
import { withCapitalDrive } from '../../../system/paths.ts';
import type { ForeignFile, ForeignVersion } from '../foreign-history.ts';
import { readingFrom } from './refusals.ts';
import type { Source } from './refusals.ts';

/** How much of one source has been checked, from 0 to 1. */
export type Report = (share: number) => void;

export interface ListedFile {
  readonly path: string;
  readonly store: string;
  readonly mode: number | null;
  /** Oldest first. */
  readonly versions: number[];
  head: number | null;
}

export class Contents {
  readonly #files = new Map<string, ListedFile>();

  get listed(): Iterable<ListedFile> {
    return this.#files.values();
  }

  /** The first release could keep one file under both `c:` and `C:`. One that waited there comes under its old path. */
  file({ path, store, mode }: Pick<ListedFile, 'path' | 'store' | 'mode'>): ListedFile {
    const spelt = withCapitalDrive(path.startsWith(WAITING) ? path.slice(WAITING.length) : path);
    const file = this.#files.get(spelt) ?? { path: spelt, store, mode, versions: [], head: null };
    this.#files.set(spelt, file);
    return file;
  }

  foreignFiles(source: Source, versionAt: (number: number) => ForeignVersion): ForeignFile[] {
    const read = (number: number): ForeignVersion => readingFrom(source, () => versionAt(number));
    return [...this.listed]
      .filter(({ versions }) => versions.length > 0)
      .map(({ path, store, mode, versions, head }) => ({
        path,
        store,
        mode,
        versionCount: versions.length,
        get head() {
          return head === null ? null : read(head);
        },
        *versions() {
          for (const number of versions) yield read(number);
        },
      }));
  }
}

/** For a history that does not say where it was made. Its copies and exports share the first version that was stored there. */
export function idFromFirstVersion(first: { readonly path: string; readonly at: number } | undefined): string {
  const facts = JSON.stringify([first?.path, first?.at]);
  return createHash('sha256').update(facts).digest('hex').slice(0, 16);
}
