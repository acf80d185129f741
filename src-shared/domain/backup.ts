/** Backups, and what comes of importing one. */
import type { Id } from './model.ts';

export interface Progress {
  readonly done: number;
  readonly total: number;
}

export interface BackedUp {
  readonly folder: string;
  readonly at: string;
  readonly versions: number;
  readonly bytes: number;
}

export interface BackupState {
  /** Null until one is chosen. */
  readonly folder: string | null;
  readonly lastGood: BackedUp | null;
  readonly backingUp: Progress | null;
  readonly importing: Progress | null;
  /** Why the last try failed, as a sentence. */
  readonly failure: string | null;
  /** The backup still holds something that was forgotten here. */
  readonly holdsForgotten: boolean;
}

/** Where an imported history was made. */
export interface Computer {
  readonly id: string;
  readonly name: string | null;
  readonly savedAt: string | null;
}

export interface ProjectMatch {
  readonly key: string;
  readonly name: string;
  /** Its folder on the old computer, and here. It waits while `to` is null. */
  readonly from: string;
  readonly to: string | null;
  readonly by: 'path' | 'remote' | 'name' | 'user' | null;
}

export interface LeftOut {
  /** As the old computer spelt it. */
  readonly path: string;
  readonly reason: string;
}

export interface ImportPreview {
  readonly kind: 'backup' | 'data-folder' | 'export';
  /** Those whose history would be taken. */
  readonly computers: readonly Computer[];
  readonly files: number;
  readonly versions: number;
  readonly projects: readonly ProjectMatch[];
  readonly leftOut: readonly LeftOut[];
}

/** `files` and `versions` count only what was new. */
export type Imported = ImportPreview;

/** A skill, an agent or another file that can run code. It is written only when ticked. */
export interface CodeOffer {
  /** A skill has several. */
  readonly files: readonly Id[];
  readonly name: string;
  readonly label: string;
  readonly project: string | null;
}

export interface Move {
  readonly projects: readonly ProjectMatch[];
  /** The keys of the projects that waited, are here now, and have memory to bring over. */
  readonly arrived: readonly string[];
  readonly code: readonly CodeOffer[];
}
