import type { ReactNode } from 'react';
import type { Suspect } from '../../src-shared/domain/model.ts';
import { suspectName } from '../../src-shared/wording/phrases.ts';
import { Fold } from '../controls/Fold.tsx';
import { CopyButton } from '../detail/FileTools.tsx';

const CERTAINTY: Readonly<Record<Suspect['certainty'], string>> = {
  known: 'Certain',
  likely: 'Probably',
  possible: 'Possibly',
};

export function Suspects({ suspects }: { suspects: readonly Suspect[] }): ReactNode {
  return (
    <ul className="cards">
      {suspects.map((suspect) => (
        <li key={`${suspect.session} ${suspect.subagent}`}>
          <div>
            <p dir="auto">{suspectName(suspect).replace(/^a/, 'A')}</p>
            {suspect.resume && (
              <Fold title="Details">
                <div className="path-line">
                  <code className="muted">{suspect.resume}</code>
                  <CopyButton label="Copy the command that resumes this session" text={suspect.resume} />
                </div>
              </Fold>
            )}
          </div>
          <span className="tag">{CERTAINTY[suspect.certainty]}</span>
        </li>
      ))}
    </ul>
  );
}
