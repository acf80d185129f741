import type { BackedUp } from '../domain/model.ts';
import { sizeInWords } from '../domain/storage.ts';
import { count } from './phrases.ts';

export const UNENCRYPTED =
  'A backup holds your memory and any keys in it, unencrypted. Anyone who can read that folder can read them.';
export const HOLDS_FORGOTTEN = 'The backup still holds something that you forgot. That goes when it is next updated.';

export function backupContents({ versions, bytes }: BackedUp): string {
  return `${count(versions, 'version')}, ${sizeInWords(bytes)}`;
}
