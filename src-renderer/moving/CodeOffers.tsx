import type { ReactNode } from 'react';
import { Checkbox } from 'react-aria-components';
import type { CodeOffer } from '../../src-shared/domain/backup.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Fold } from '../controls/Fold.tsx';
import { Loaded } from '../controls/states.tsx';
import { Tick } from '../controls/Tick.tsx';
import { Warning } from '../controls/Warning.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { shortPath } from '../paths.ts';
import { Part } from './Page.tsx';

interface Props {
  readonly offers: readonly CodeOffer[];
  readonly ticked: readonly Id[];
  readonly onChange: (ticked: readonly Id[]) => void;
}

export function CodeOffers({ offers, ticked, onChange }: Props): ReactNode {
  function tick({ files }: CodeOffer, isTicked: boolean): void {
    const others = ticked.filter((file) => !files.includes(file));
    onChange(isTicked ? [...others, ...files] : others);
  }
  return (
    <Part title="Files that can run code">
      <p className="muted">These can make Claude run programs. Only those that you tick are written.</p>
      <ul className="moving-code">
        {offers.map((offer) => (
          <li key={offer.files.join()}>
            <Checkbox
              isSelected={offer.files.every((file) => ticked.includes(file))}
              onChange={(isTicked) => tick(offer, isTicked)}
            >
              <Tick />
              <span>
                <strong dir="auto">{offer.name}</strong>{' '}
                <bdi className="muted">{[offer.label, offer.project].filter(Boolean).join(' · ')}</bdi>
              </span>
            </Checkbox>
            <Fold title={offer.versions.length > 1 ? `Read its ${count(offer.versions.length, 'file')}` : 'Read it'}>
              <div className="stack">
                {offer.versions.map((version) => (
                  <CodeText key={version} version={version} />
                ))}
              </div>
            </Fold>
          </li>
        ))}
      </ul>
    </Part>
  );
}

function CodeText({ version }: { version: Id }): ReactNode {
  return (
    <Loaded answer={useAnswer('text', { version }, { fixed: true })}>
      {({ file, text, truncated }) => (
        <div className="moving-part">
          <code className="muted">{shortPath(file.path)}</code>
          <div className="sheet memory-text full-text">{text}</div>
          {truncated && <Warning>This file is very long, and only its start is shown.</Warning>}
        </div>
      )}
    </Loaded>
  );
}
