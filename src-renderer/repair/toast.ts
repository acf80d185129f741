import { create } from 'zustand';
import type { Id } from '../../src-shared/model.ts';
import { messageOf } from '../../src-shared/phrases.ts';
import { call } from '../engine/call.ts';

export interface Toast {
  readonly title: string;
  readonly notes?: readonly string[];
  readonly failed?: boolean;
  /** The operation that Undo takes back. */
  readonly operation?: Id;
}

export const useToast = create<{ readonly toast: Toast | null }>(() => ({ toast: null }));

export function showToast(toast: Toast | null): void {
  useToast.setState({ toast });
}

/** Runs what the user asked for, and tells them if it fails. */
export function attempt(work: () => Promise<unknown>): void {
  work().catch((error: unknown) => showToast({ title: 'That did not work', notes: [messageOf(error)], failed: true }));
}

export function copy(text: string, toast: Toast = { title: 'Copied' }): void {
  attempt(() => call('copyText', { text }).then(() => showToast(toast)));
}
