/** Editing a file in the window. Saving is the `edit` repair. */
import * as z from 'zod/mini';
import type { IndexCut } from '../domain/loading.ts';
import type { Id, MemoryFile } from '../domain/model.ts';
import { id, takes } from './method.ts';

export const LONGEST_EDITED = 2 ** 20;

/** `base` is what the file held when the editing began. Both texts have `\n` for every line end. */
export const draft = { file: id, base: z.string(), text: z.string() };

export interface Draft {
  readonly file: Id;
  readonly base: string;
  readonly text: string;
}

export interface OpenDraft extends Draft {
  /** How often something had been forgotten when the editor got this text. */
  readonly forgettings: number;
}

/** What saving a draft would mean, as things are now. */
export interface DraftCheck {
  /** Only for an index of Claude Code's. */
  readonly cut: IndexCut | null;
  readonly warnings: readonly string[];
  /** Why it cannot be saved as it is. */
  readonly obstacle: string | null;
  /** What someone else has done to the file since the editing began. */
  readonly meanwhile: {
    readonly outcome: 'merges' | 'clashes' | 'deleted';
    readonly added: readonly string[];
    readonly removed: readonly string[];
  } | null;
}

export const editingMethods = {
  /** The kept draft, or else a new one. This is the window's only way to a file's real text. */
  openDraft: takes({ file: id }, { unmasked: true }).returns<OpenDraft>(),
  /** A draft that changes nothing is not kept. False if it may hold what was forgotten since, and must be opened again. */
  keepDraft: takes({ ...draft, forgettings: z.number() }).returns<boolean>(),
  checkDraft: takes(draft).returns<DraftCheck>(),
  filesWithDrafts: takes({}).returns<MemoryFile[]>(),
  discardDraft: takes({ file: id }).returns<void>(),
};

export type EditingMethodName = keyof typeof editingMethods;
