import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Repair } from '../../src-shared/api/repair.ts';
import { Button } from '../controls/Button.tsx';
import { startRepair } from './flow.ts';
import './repair.css';

const LABEL = 'Bring back this line';

export function bringBackLine(repair: Repair, isPreviewed: boolean): void {
  startRepair(repair, LABEL, { isPreviewed });
}

interface Props {
  /** The id of the element that shows the line. */
  readonly lineId: string;
  readonly onPress: (isPreviewed: boolean) => void;
}

/** Small enough for the end of a line. */
export function BringBackLine({ lineId, onPress }: Props): ReactNode {
  return (
    <span className="bring-back-line">
      <Button look="quiet" aria-label={LABEL} aria-describedby={lineId} onPress={() => onPress(false)}>
        Bring back
      </Button>
      <Button
        look="quiet"
        aria-label="See the file with this line"
        aria-describedby={lineId}
        onPress={() => onPress(true)}
      >
        <Eye />
      </Button>
    </span>
  );
}
