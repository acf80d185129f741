import { create } from 'zustand';
import type { ViewName } from '../../src-shared/api/view-names.ts';

export const useNavigation = create<{ readonly view: ViewName }>(() => ({ view: 'timeline' }));

export function showView(view: ViewName): void {
  useNavigation.setState({ view });
}
