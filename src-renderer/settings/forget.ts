import { create } from 'zustand';
import type { Id, MemoryFile } from '../../src-shared/domain/model.ts';

export type ForgetRequest =
  | { readonly what: 'text'; readonly text: string }
  | { readonly what: 'file'; readonly file: MemoryFile }
  | { readonly what: 'key'; readonly incident: Id; readonly isInFile: boolean };

/** What waits for the user's yes. */
export const useForget = create<{ readonly request: ForgetRequest | null }>(() => ({ request: null }));

export function askToForget(request: ForgetRequest | null): void {
  useForget.setState({ request });
}
