import { create } from 'zustand';
import type { Loading } from '../../src-shared/domain/loading.ts';
import type { Id } from '../../src-shared/domain/model.ts';

interface MemoryState {
  /** The map, the notes that belong to no project, or a project. */
  readonly place: 'map' | 'everywhere' | Id;
  readonly tab?: 'notes' | 'loads';
  /** The key of the project's folder whose loading is shown. */
  readonly folder?: string;
  /** What loads in a folder that the user chose, shown over everything else. */
  readonly chosen?: Loading;
  /** The note that is open, over its project's page. */
  readonly note?: Id;
}

export const useMemory = create<MemoryState>(() => ({ place: 'map' }));

/** The tab stays as the user steps from one project to the next. */
export function selectPlace(place: MemoryState['place'], folder?: string): void {
  useMemory.setState(({ tab }) => ({ place, folder, tab: folder ? 'loads' : tab, note: undefined, chosen: undefined }));
}

export function openNote(note: Id | undefined): void {
  useMemory.setState({ note, chosen: undefined });
}
