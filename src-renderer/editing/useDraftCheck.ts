import { useEffect, useState } from 'react';
import type { Draft, DraftCheck } from '../../src-shared/api/editing-methods.ts';
import { messageOf } from '../../src-shared/wording/phrases.ts';
import { call } from '../engine/call.ts';
import { useEngine } from '../engine/store.ts';

const TYPING_PAUSE_MS = 120;
const NOTHING_TO_SAY: DraftCheck = { cut: null, warnings: [], obstacle: null, meanwhile: null };

/** Follows the typing and the file. The last answer stays until the next comes, so nothing flickers. */
export function useDraftCheck(draft: Draft): DraftCheck {
  const [check, setCheck] = useState(NOTHING_TO_SAY);
  const engine = useEngine();
  useEffect(() => {
    let isWanted = true;
    async function ask(): Promise<void> {
      const answer = await call('checkDraft', draft).catch((error: unknown) => ({
        ...NOTHING_TO_SAY,
        obstacle: messageOf(error),
      }));
      if (isWanted) setCheck(answer);
    }
    const timer = setTimeout(() => void ask(), TYPING_PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [draft, engine]);
  return check;
}
