/** `MEMORY.md`, the index of a memory folder. */
import path from 'node:path';
import type { Line } from '../../src-shared/lines.ts';
import type { Store } from '../../src-shared/model.ts';
import { linkOf } from '../../src-shared/words.ts';

export const INDEX_NAME = 'MEMORY.md';

export function holdsNotes(store: Store): boolean {
  return store === 'auto-memory' || store === 'agent-memory' || store === 'cowork-memory';
}

export function isIndex({ store, path: file }: { readonly store: Store; readonly path: string }): boolean {
  return holdsNotes(store) && path.basename(file) === INDEX_NAME;
}

export function isNote(file: { readonly store: Store; readonly path: string }): boolean {
  return holdsNotes(file.store) && !isIndex(file);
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
