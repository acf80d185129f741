/** Backups, and what comes of importing one. */
import type { BackupStatus, Id } from './model.ts';

export interface Progress {
  readonly done: number;
  readonly total: number;
}

export interface BackupState extends BackupStatus {
  readonly backingUp: Progress | null;
  readonly importing: Progress | null;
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
  /** Those that would be written, in the order of `files`. */
  readonly versions: readonly Id[];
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
