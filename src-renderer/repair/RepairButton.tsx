import type { ReactNode } from 'react';
import type { Repair } from '../../src-shared/api/repair.ts';
import { Button } from '../controls/Button.tsx';
import { startRepair, useRepair } from './flow.ts';
import './repair.css';

interface Props {
  readonly repair: Repair;
  readonly label: string;
  readonly look?: 'primary' | 'plain';
  readonly onDone?: () => void;
}

/** Acts at once. Beside it is the way to read the result first. */
export function RepairButton({ repair, label, look, onDone }: Props): ReactNode {
  const busy = useRepair((state) => state.busy);
  return (
    <span className="repair-button">
      <Button look={look} isBusy={busy} onPress={() => startRepair(repair, label, { onDone })}>
        {label}
      </Button>
      <Button look="quiet" isBusy={busy} onPress={() => startRepair(repair, label, { onDone, isPreviewed: true })}>
        Preview…
      </Button>
    </span>
  );
}
