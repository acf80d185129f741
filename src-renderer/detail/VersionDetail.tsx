import type { ReactNode } from 'react';
import type { OperationSummary, VersionText } from '../../src-shared/api/views.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { isTaskSkill } from '../../src-shared/domain/skills.ts';
import { isTaskCopy } from '../../src-shared/domain/stores.ts';
import { fileTitle } from '../../src-shared/wording/phrases.ts';
import { Suspects } from '../alerts/Suspects.tsx';
import { Button } from '../controls/Button.tsx';
import { Fold } from '../controls/Fold.tsx';
import { Loaded } from '../controls/states.tsx';
import { dayAndSecond, dayAndTime } from '../dates.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { startRepair, useRepair } from '../repair/flow.ts';
import { askToForget } from '../settings/forget.ts';
import { MuteSwitch } from '../settings/MuteSwitch.tsx';
import { FileButtons, VersionFacts } from './FileTools.tsx';
import { GuardSwitch } from './GuardSwitch.tsx';
import { OperationHeader } from './OperationHeader.tsx';
import { RebuiltNote } from './RebuiltNote.tsx';
import { RedactedNote } from './RedactedNote.tsx';
import { RestoreButton } from './RestoreButton.tsx';
import { UndoChange } from './UndoChange.tsx';
import { VersionTabs } from './VersionTabs.tsx';
import './detail.css';
import { originAndAuthorOf, sourceMark } from './words.ts';

/** With `operation`, the version is all that this operation wrote, and is shown as that. */
export function VersionDetail({ id, operation }: { id: Id; operation?: OperationSummary | null }): ReactNode {
  const answer = useAnswer('text', { version: id });
  return (
    <Loaded answer={answer}>
      {(shown) => {
        const { version, file } = shown;
        return (
          <article className="detail">
            {operation ? <OperationHeader operation={operation} /> : <VersionHeader shown={shown} />}
            <RebuiltNote version={version} />
            <RedactedNote version={version} />
            {version.author?.resume && <Suspects suspects={[version.author]} />}
            <VersionTabs shown={shown} />
            <div className="actions">
              {operation && <RestoreButton {...shown} />}
              <FileButtons file={file} />
            </div>
            <div>
              <Fold title="Options for this file">
                <div className="stack">
                  <GuardSwitch file={file} />
                  <MuteSwitch file={file} />
                  <div className="actions">
                    <FolderButton {...shown} />
                    <Button onPress={() => askToForget({ what: 'file', file })}>Forget this file…</Button>
                  </div>
                </div>
              </Fold>
              <VersionFacts shown={shown} />
            </div>
          </article>
        );
      }}
    </Loaded>
  );
}

function VersionHeader({ shown }: { shown: VersionText }): ReactNode {
  const { version, file } = shown;
  const mark = sourceMark(version);
  return (
    <>
      <header>
        <p className="eyebrow">
          {version.id === file.latest && <span className="tag">Current</span>}
          {file.guarded && <span className="tag">Guarded</span>}
          {mark && <span className="tag">{mark}</span>}
          {dayAndTime(version.at)}
        </p>
        <h2 dir="auto">{fileTitle(file)}</h2>
        <p className="muted">{originAndAuthorOf(version)}</p>
      </header>
      <div className="actions">
        <UndoChange shown={shown} />
        <RestoreButton {...shown} />
      </div>
    </>
  );
}

function FolderButton({ version: { at }, file }: VersionText): ReactNode {
  const busy = useRepair((state) => state.busy);
  if (isTaskCopy(file) || isTaskSkill(file)) return null;
  const explanation = `The folder’s memory files go back to how they were (${dayAndSecond(at)}). Newer files stay.`;
  return (
    <Button
      isBusy={busy}
      onPress={() => startRepair({ kind: 'folder', file: file.id, at }, 'Put the folder back', { explanation })}
    >
      Put this folder back…
    </Button>
  );
}
