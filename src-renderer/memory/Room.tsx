import { Scissors } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeCut, INDEX_CHARACTERS, INDEX_LINES, type IndexCut } from '../../src-shared/domain/loading.ts';
import './loads.css';

/** How full an index is, by whichever limit is nearer. */
export function Room({ cut }: { cut: IndexCut }): ReactNode {
  const used = cut.limit ? 1 : Math.max(cut.loadedLines / INDEX_LINES, cut.loadedCharacters / INDEX_CHARACTERS);
  const tone = cut.nearLimit ? 'caution' : 'muted';
  return (
    <p className={`room ${cut.limit ? 'loss' : tone}`}>
      <meter aria-label="Room used" value={used} />
      {describeCut(cut)}
    </p>
  );
}

export function CutLine(): ReactNode {
  return (
    <p className="cut-line">
      <Scissors />
      Claude stops reading here
    </p>
  );
}
