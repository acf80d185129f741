import { create } from 'zustand';
import type { Id } from '../../src-shared/domain/model.ts';
import { messageOf } from '../../src-shared/wording/phrases.ts';
import { call } from '../engine/call.ts';

export interface Toast {
  readonly title: string;
  readonly notes?: readonly string[];
  /** Waits behind "Details". */
  readonly details?: string;
  /** It stays until it is closed. */
  readonly failed?: boolean;
  /** The operation that Undo takes back. */
  readonly operation?: Id;
  /** Undo, for what is no operation. */
  readonly onUndo?: () => void;
}

interface ToastState {
  readonly toast: Toast | null;
  /** Counts the toasts, so that each has its full time on screen. */
  readonly shown: number;
}

export const useToast = create<ToastState>(() => ({ toast: null, shown: 0 }));

export function showToast(toast: Toast | null): void {
  useToast.setState(({ shown }) => ({ toast, shown: shown + 1 }));
}

/** Runs what the user asked for, and tells them if it fails. */
export function attempt(work: () => Promise<unknown>): void {
  work().catch((error: unknown) => showFailure(messageOf(error)));
}

async function showFailure(message: string): Promise<void> {
  // The engine may be what has failed.
  const note = await call('withFileName', { message }).catch(() => message);
  const details = note === message ? undefined : message;
  showToast({ title: 'That did not work', notes: [note], details, failed: true });
}

export function copy(text: string): void {
  attempt(() => call('copyText', { text }).then(() => showToast({ title: 'Copied' })));
}
