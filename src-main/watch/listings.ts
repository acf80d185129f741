/** What each folder holds that the allow-list cares about. A folder that has not changed is not read again. */
import fs from 'node:fs';
import path from 'node:path';
import { hasTaskCopies } from '../../src-shared/domain/stores.ts';
import type { Clue, Layout } from '../claude/layout.ts';
import { isPythonEnvironment } from '../claude/skill-files.ts';
import { isFolder, signatureOf, statOrNull } from '../system/files.ts';
import type { Work } from '../system/slices.ts';

/** A folder's times are coarse: a change this soon after the last one may leave them as they are. */
const COARSEST_TIME_MS = 2500;
const WALKS_REMEMBERED = 24;

export interface Entry {
  readonly file: string;
  readonly type: 'link' | 'folder' | 'other';
  readonly role: 'memory' | Clue | null;
  /** The user chose to keep a file that is also read for its facts. */
  readonly isAlsoClue: boolean;
  readonly leadsOn: boolean;
  readonly isInTree: boolean;
  /** It is memory that a project controls. */
  readonly isConfined: boolean;
  /** It is Cowork's shared memory. */
  readonly isShared: boolean;
  /** The signature of a clue that has long been untouched. It is not looked at again while this listing stands. */
  dormantAs?: string;
}

export class Listings {
  readonly layout: Layout;
  readonly #remembered = new Map<string, { readonly signature: string; readonly entries: readonly Entry[] }>();
  /** Only the drive of Claude's own folder is trusted to date its folders: FAT and many cloud drives do not. */
  readonly #device: number | undefined;
  #walks = 0;

  constructor(layout: Layout) {
    this.layout = layout;
    const config = layout.anchors.find(({ kind }) => kind === 'config');
    this.#device = config && statOrNull(config.path)?.dev;
  }

  entryOf(file: string, facts: fs.Dirent | fs.Stats): Entry | null {
    const { place, clue, leadsOn, isInTree } = this.layout.sight(file);
    const type = facts.isSymbolicLink() ? 'link' : facts.isDirectory() ? 'folder' : 'other';
    const isWanted = place || clue || leadsOn || (isInTree && type === 'folder' && path.basename(file) !== '.git');
    if (!isWanted) return null;
    // Any name in a skill may be a file's, so only the disk tells a folder that is left out.
    if (
      place?.isSmallTextOnly &&
      type !== 'other' &&
      isFolder(file) &&
      (leadsOn ? isPythonEnvironment(file) : !isInTree)
    )
      return null;
    const isConfined = place?.anchor.confinement !== undefined;
    const isAlsoClue = place !== null && clue !== null;
    return {
      file,
      type,
      role: place ? 'memory' : clue,
      isAlsoClue,
      leadsOn,
      isInTree,
      isConfined,
      isShared: hasTaskCopies(place),
    };
  }

  /** Folders come last. `stats` must be taken first. Throws if the folder cannot be read. */
  *of(folder: string, stats: fs.Stats | null): Work<readonly Entry[]> {
    const known = this.#remembered.get(folder);
    const signature = stats ? signatureOf(stats) : '';
    if (known?.signature === signature) return known.entries;
    const isSettled = stats && stats.dev === this.#device && Date.now() - stats.ctimeMs > COARSEST_TIME_MS;
    const entries: Entry[] = [];
    const prefix = folder.endsWith(path.sep) ? folder : folder + path.sep;
    for (const each of fs.readdirSync(folder, { withFileTypes: true })) {
      const entry = this.entryOf(prefix + each.name, each);
      if (entry) entries.push(entry);
      yield;
    }
    entries.sort((a, b) => Number(a.type === 'folder') - Number(b.type === 'folder'));
    if (isSettled) this.#remembered.set(folder, { signature, entries });
    return entries;
  }

  forget(folder: string): void {
    this.#remembered.delete(folder);
  }

  /** Now and then all are read afresh, in case a change to a dormant clue sent no event. */
  keepOnly(folders: ReadonlySet<string>): void {
    const isDue = ++this.#walks % WALKS_REMEMBERED === 0;
    for (const folder of this.#remembered.keys()) if (isDue || !folders.has(folder)) this.forget(folder);
  }
}
