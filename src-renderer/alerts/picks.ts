import { useState } from 'react';
import type { Id } from '../../src-shared/domain/model.ts';

/** A lost line, as `recover` names it. */
export interface PickedLine {
  readonly after: Id;
  readonly index: number;
}

/** The lines that are ticked, across all of an incident's files. */
export interface Picks {
  readonly lines: readonly PickedLine[];
  readonly set: (line: PickedLine, isPicked: boolean) => void;
  readonly clear: () => void;
}

export function usePicks(): Picks {
  const [lines, setLines] = useState<readonly PickedLine[]>([]);
  return {
    lines,
    set: (line, isPicked) =>
      setLines((earlier) =>
        isPicked
          ? [...earlier, line]
          : earlier.filter(({ after, index }) => after !== line.after || index !== line.index),
      ),
    clear: () => setLines([]),
  };
}
