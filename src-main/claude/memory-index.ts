/** `MEMORY.md`, the index of a memory folder. */
import path from 'node:path';
import { STORES } from '../../src-shared/domain/stores.ts';
import type { Store } from '../../src-shared/domain/stores.ts';
import type { Line } from '../../src-shared/text/lines.ts';
import { linkOf } from '../../src-shared/text/words.ts';
import type { Place } from './layout.ts';

export const INDEX_NAME = 'MEMORY.md';
const GEMINI_MEMORY = /[\\/]\.gemini[\\/]tmp[\\/][^\\/]+[\\/]memory[\\/]/i;

export function holdsNotes(store: Store): boolean {
  return STORES[store].holds === 'notes';
}

/** Gemini's memory has the same form as Claude's, though its store holds instructions too. */
function isInMemoryFolder({ store, path: file }: { readonly store: Store; readonly path: string }): boolean {
  return holdsNotes(store) || (store === 'other-agents' && GEMINI_MEMORY.test(file));
}

export function isIndex(file: { readonly store: Store; readonly path: string }): boolean {
  return isInMemoryFolder(file) && path.basename(file.path) === INDEX_NAME;
}

export function isNote(file: { readonly store: Store; readonly path: string }): boolean {
  return isInMemoryFolder(file) && !isIndex(file);
}

/** The file that an entry of `index` leads to. */
export function noteOf(entry: Pick<Line, 'text'>, index: string): string | null {
  const link = linkOf(entry);
  if (link === null || /^[a-z][a-z0-9+.-]+:/i.test(link)) return null;
  try {
    return path.resolve(path.dirname(index), decodeURIComponent(link));
  } catch {
    return path.resolve(path.dirname(index), link);
  }
}

/** Which of Claude Code's cuts applies, if this is an index that it loads. */
export function loadedIndexKind(file: string, { store, folder }: Place): 'auto' | 'agent' | null {
  if (path.basename(file) !== INDEX_NAME) return null;
  const { indexCut } = STORES[store];
  if (indexCut === 'auto') return path.dirname(file) === folder ? 'auto' : null;
  return indexCut === 'agent' && path.dirname(path.dirname(file)) === folder ? 'agent' : null;
}
