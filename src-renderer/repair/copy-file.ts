import type { Input } from '../../src-shared/api/methods.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { call } from '../engine/call.ts';
import { attempt, showToast, type Toast } from './toast.ts';

/** What the window shows has its keys masked, so the text to copy comes from the engine. */
export function copyFromFile(what: Input<'textToCopy'>, toast: Toast): void {
  attempt(async () => {
    const { text, linesWithKeys } = await call('textToCopy', what);
    await call('copyText', { text });
    if (linesWithKeys === 0) return showToast(toast);
    const leftOut = `Left out ${count(linesWithKeys, 'line')} with a key or token. The file itself still has everything.`;
    showToast({ ...toast, notes: [leftOut, ...(toast.notes ?? [])] });
  });
}
