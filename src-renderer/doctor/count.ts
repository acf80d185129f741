/** How many kinds of finding there are, for the sidebar. */
import { useEffect } from 'react';
import { create } from 'zustand';
import type { Finding } from '../../src-shared/api/doctor.ts';
import { groupFindings } from '../../src-shared/domain/finding-groups.ts';
import { call } from '../engine/call.ts';
import { useEngine } from '../engine/store.ts';

/** The check-up is much work, so it lets the window open first, and then runs at most so often. */
const FIRST_WAIT_MS = 1500;
const PAUSE_MS = 10_000;

const useCount = create(() => ({ groups: 0 }));

export function setCheckUpCount(findings: readonly Finding[]): void {
  useCount.setState({ groups: groupFindings(findings).length });
}

function countAgain(): void {
  // The view itself says why a check-up cannot run.
  call('doctor', {}).then(setCheckUpCount, () => setCheckUpCount([]));
}

export function useCheckUpCount(): number {
  useEffect(() => {
    const first = setTimeout(countAgain, FIRST_WAIT_MS);
    let next: ReturnType<typeof setTimeout> | undefined;
    const unsubscribe = useEngine.subscribe(() => {
      next ??= setTimeout(() => {
        next = undefined;
        countAgain();
      }, PAUSE_MS);
    });
    // A project can be moved, or its settings changed, without any memory file changing.
    window.addEventListener('focus', countAgain);
    return () => {
      clearTimeout(first);
      clearTimeout(next);
      unsubscribe();
      window.removeEventListener('focus', countAgain);
    };
  }, []);
  return useCount((state) => state.groups);
}
