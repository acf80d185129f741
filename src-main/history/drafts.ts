/** Edits that are not saved yet. They are memos, so that forgetting and salvage reach them. */
import type { Draft } from '../../src-shared/api/editing-methods.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import type { Memos } from './memos.ts';

const TOPIC = 'drafts';
/** Forgetting spares a value that looks like a path, as a text that starts with a slash would. */
const PREFIX = '\n';

export function readDraft(memos: Pick<Memos, 'read'>, file: Id): Draft | null {
  const kept = memos.read(TOPIC, String(file)) as Omit<Draft, 'file'> | undefined;
  return kept ? { file, base: kept.base.slice(PREFIX.length), text: kept.text.slice(PREFIX.length) } : null;
}

export function draftedFiles(memos: Memos): Id[] {
  return memos.keys(TOPIC).map(Number);
}

export function keepDraft(memos: Memos, { file, base, text }: Draft): void {
  if (text === base) discardDraft(memos, file);
  else memos.write(TOPIC, String(file), { base: PREFIX + base, text: PREFIX + text });
}

export function discardDraft(memos: Memos, file: Id): void {
  memos.delete(TOPIC, String(file));
}
