import { create } from 'zustand';
import type { FirstRun } from '../../src-shared/api/first-run.ts';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { attempt } from '../repair/toast.ts';
import { useNavigation } from '../shell/navigation.ts';

interface WelcomeState {
  /** Null until the user has gone somewhere. */
  readonly wish: 'open' | 'aside' | 'finished' | null;
}

export const useWelcome = create<WelcomeState>(() => ({ wish: null }));

export function isWelcomeShowing({ wish }: WelcomeState, { isDue }: FirstRun): boolean {
  return wish === null ? isDue : wish === 'open';
}

export function showWelcome(): void {
  useWelcome.setState({ wish: 'open' });
}

export function finishWelcome(): void {
  useWelcome.setState({ wish: 'finished' });
  attempt(() => call('finishFirstRun', {}).finally(askAgain));
}

// Whatever leads to a view, such as an alert's notification, leads past this screen.
useNavigation.subscribe(() => useWelcome.setState({ wish: 'aside' }));
