import { create } from 'zustand';
import type { SearchHit } from '../../src-shared/api/views.ts';
import { isTaskSkill } from '../../src-shared/domain/skills.ts';
import { bringBackLine } from '../repair/BringBackLine.tsx';
import { showTimeline } from '../timeline/store.ts';

export const IS_MAC = navigator.userAgent.includes('Macintosh');

/** The text outlives the dialog, so that the next hit is one shortcut away. */
export const useSearch = create<{ readonly isOpen: boolean; readonly text: string }>(() => ({
  isOpen: false,
  text: '',
}));

export function setSearchOpen(isOpen: boolean): void {
  useSearch.setState({ isOpen });
}

/** The version in which the line arrived is the one whose changes show it. */
export function openHit({ file, arrived }: SearchHit): void {
  setSearchOpen(false);
  showTimeline({ file: file.id }, arrived.version);
}

export function canBringBack({ current, file }: SearchHit): boolean {
  return !current && !isTaskSkill(file);
}

/** The search makes way for the preview, or for the toast with its Undo. */
export function bringBack({ version, line }: SearchHit, isPreviewed: boolean): void {
  setSearchOpen(false);
  bringBackLine({ kind: 'line', version, text: line }, isPreviewed);
}

export function followShortcut(event: KeyboardEvent): void {
  // A layout without Latin letters is known by the key's place.
  const isK = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === 'k' : event.code === 'KeyK';
  if (!isK || !(IS_MAC ? event.metaKey : event.ctrlKey) || event.altKey || event.shiftKey) return;
  event.preventDefault();
  setSearchOpen(true);
}
