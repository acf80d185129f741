import { create } from 'zustand';
import type { Id, StaleTasks } from '../../src-shared/domain/model.ts';
import { showView } from '../shell/navigation.ts';

export type AlertSelection = Id | 'problems' | 'arrived' | `stale-tasks-${Id}`;

export function noticeKey({ file }: StaleTasks): AlertSelection {
  return `stale-tasks-${file}`;
}

export const useAlerts = create<{ readonly selected?: AlertSelection }>(() => ({}));

export function selectAlert(selected?: AlertSelection): void {
  useAlerts.setState({ selected });
}

export function showAlerts(selected?: AlertSelection): void {
  selectAlert(selected);
  showView('alerts');
}
