import { create } from 'zustand';
import type { Id } from '../../src-shared/domain/model.ts';
import { showView } from '../shell/navigation.ts';

interface TasksState {
  /** The shared file of the account to begin with. */
  readonly file?: Id;
  /** An account's place in the list, whose overview shows unless `group` is one of its groups. */
  readonly account?: number;
  readonly group?: Id;
}

export const useTasks = create<TasksState>(() => ({}));

export function showTasks(file?: Id): void {
  useTasks.setState({ file }, true);
  showView('tasks');
}

export function selectTasks(account: number, group?: Id): void {
  useTasks.setState({ account, group }, true);
}
