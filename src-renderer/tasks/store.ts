import { create } from 'zustand';
import type { Id } from '../../src-shared/model.ts';
import { showView } from '../shell/navigation.ts';

interface TasksState {
  /** The shared file of the account to begin with. */
  readonly file?: Id;
  /** The key of the selected row. */
  readonly selected?: string;
}

export const useTasks = create<TasksState>(() => ({}));

export function showTasks(file?: Id): void {
  useTasks.setState({ file, selected: undefined });
  showView('tasks');
}
