import type { Input } from '../../src-shared/api/methods.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { pauseEnd, type PauseSpan } from '../../src-shared/domain/pause.ts';
import type { Pickable } from '../../src-shared/domain/settings.ts';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { attempt, showToast } from '../repair/toast.ts';

export function changeSettings(change: Input<'changeSettings'>['change']): void {
  attempt(() => call('changeSettings', { change }).then(askAgain));
}

/** Null resumes. */
export function pause(span: PauseSpan | null): void {
  changeSettings({ pausedUntil: span && pauseEnd(span, Date.now()) });
}

export function pick(what: Pickable): void {
  attempt(() => call('pickForSettings', { what }).then(askAgain));
}

export function retire(project: Id, name: string): void {
  attempt(async () => {
    await call('retire', { project });
    askAgain();
    showToast({ title: `Retired ${name}`, notes: ['Its history stays. You can watch it again from Settings.'] });
  });
}
