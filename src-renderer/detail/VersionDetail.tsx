import type { ReactNode } from 'react';
import type { Id } from '../../src-shared/model.ts';
import { fileTitle } from '../../src-shared/phrases.ts';
import type { VersionText } from '../../src-shared/views.ts';
import { Button } from '../controls/Button.tsx';
import { Loaded } from '../controls/states.tsx';
import { dayAndTime } from '../dates.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { startRepair, useRepair } from '../repair/flow.ts';
import { FileButtons, VersionFacts } from './FileTools.tsx';
import { VersionTabs } from './VersionTabs.tsx';
import { byline, originOf } from './words.ts';
import './detail.css';

export function VersionDetail({ id }: { id: Id }): ReactNode {
  const answer = useAnswer('text', { version: id });
  return (
    <Loaded answer={answer}>
      {(shown) => {
        const { version, file } = shown;
        return (
          <article className="detail">
            <header>
              <p className="eyebrow">
                {version.id === file.latest && <span className="tag">Current</span>}
                {dayAndTime(version.at)}
              </p>
              <h2 dir="auto">{fileTitle(file)}</h2>
              <p className="muted">
                {originOf(version) ?? 'Edited'} {version.author && byline(version.author)}
              </p>
            </header>
            <div className="actions">
              <RestoreButton {...shown} />
              <FileButtons file={file} />
            </div>
            <VersionTabs shown={shown} />
            <VersionFacts shown={shown} />
          </article>
        );
      }}
    </Loaded>
  );
}

function RestoreButton({ version, file, previous }: VersionText): ReactNode {
  const busy = useRepair((state) => state.busy);
  const isDeletion = version.sha256 === null;
  const target = isDeletion ? previous : version.id;
  const label = isDeletion ? 'Restore the deleted file' : 'Restore this version';
  const wouldChange = isDeletion ? file.sha256 === null : file.sha256 !== version.sha256;
  if (target === null || !wouldChange) return null;
  return (
    <Button look="primary" isBusy={busy} onPress={() => startRepair({ kind: 'restore', version: target }, label)}>
      {label}
    </Button>
  );
}
