import { create } from 'zustand';
import type { Loading } from '../../src-shared/domain/loading.ts';
import type { Id } from '../../src-shared/domain/model.ts';

interface MemoryState {
  /** The map, the notes that belong to no project, or a project. */
  readonly place: 'map' | 'everywhere' | Id;
  readonly tab?: 'notes' | 'links' | 'loads';
  /** The key of the project's folder whose loading is shown. */
  readonly folder?: string;
  /** What loads in a folder that the user chose, shown over everything else. */
  readonly chosen?: Loading;
  /** The note that is open, over its project's page. */
  readonly note?: Id;
  /** The earlier day that is shown instead of today. */
  readonly day?: string;
}

export const useMemory = create<MemoryState>(() => ({ place: 'map' }));

/** The tab stays as the user steps from one project to the next. */
export function selectPlace(place: MemoryState['place'], folder?: string): void {
  useMemory.setState(({ tab }) => ({
    place,
    folder,
    tab: folder ? 'loads' : tab,
    note: undefined,
    chosen: undefined,
    day: undefined,
  }));
}

export function openNote(note: Id | undefined): void {
  useMemory.setState({ note, chosen: undefined });
}

export function openTodaysNote(note: Id): void {
  showDay(undefined);
  openNote(note);
}

/** An open note stays open. If it has been deleted, today shows its last text. */
export function showDay(day: string | undefined): void {
  useMemory.setState({ day });
}
