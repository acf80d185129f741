import type { ReactNode } from 'react';
import type { Incident } from '../../src-shared/domain/model.ts';
import { openLosses, recoverAll } from '../../src-shared/domain/open-losses.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { startRepair, useRepair } from '../repair/flow.ts';

const LABEL = 'Bring everything back';

export function BringEverythingBack({ incidents }: { incidents: readonly Incident[] }): ReactNode {
  const busy = useRepair((state) => state.busy);
  const losses = openLosses(incidents);
  if (losses.length < 2) return null;
  const explanation = `The text of ${count(losses.length, 'alert')} comes back, and newer text stays.`;
  return (
    <Button isBusy={busy} onPress={() => startRepair(recoverAll(losses), LABEL, { explanation })}>
      {LABEL}…
    </Button>
  );
}
