import { useEffect, useState } from 'react';
import type { ForgetSubject } from '../../src-shared/api/forget-methods.ts';
import { describeForgetPreview } from '../../src-shared/domain/storage.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import type { ForgetRequest } from './forget.ts';

/** Counting reads the whole history, so it waits for a pause in typing. */
const TYPING_PAUSE_MS = 300;

function subjectOf(request: ForgetRequest, text: string): ForgetSubject {
  if (request.what === 'text') return { what: 'text', text };
  if (request.what === 'file') return { what: 'file', file: request.file.id };
  return { what: 'key', incident: request.incident };
}

/** What forgetting would do, in words. It is ready once the user can see that. */
export function useForgetPreview(request: ForgetRequest, text: string): { words: string; isReady: boolean } {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  const { value, error } = useAnswer('forgetPreview', { subject: subjectOf(request, settled) }, { fixed: true });

  if (request.what === 'text' && text === '')
    return { words: 'You will see how many versions hold it first.', isReady: false };
  if (settled !== text || !value) return { words: (settled === text && error) || 'Counting versions…', isReady: false };
  return { words: describeForgetPreview(value), isReady: true };
}
