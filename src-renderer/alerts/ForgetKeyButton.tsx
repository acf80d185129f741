import type { ReactNode } from 'react';
import type { Incident } from '../../src-shared/domain/model.ts';
import { Button } from '../controls/Button.tsx';
import { askToForget } from '../settings/forget.ts';

/** A key that has left the file is still in the history, so a closed notice offers to forget it. */
export function ForgetKeyButton({ incident: { id, state, details } }: { incident: Incident }): ReactNode {
  if (!details.keys?.length) return null;
  const isInFile = state !== 'resolved';
  return (
    <Button
      look={state === 'open' ? 'primary' : 'plain'}
      onPress={() => askToForget({ what: 'key', incident: id, isInFile })}
    >
      {isInFile ? 'Remove and forget' : 'Forget the key…'}
    </Button>
  );
}
