import { useState, type ReactNode } from 'react';
import type { Id, Incident, IncidentFile } from '../../src-shared/model.ts';
import { fileTitle } from '../../src-shared/phrases.ts';
import { describeIncident, KIND_NAMES } from '../../src-shared/wording.ts';
import { Fold } from '../controls/Fold.tsx';
import { Loaded } from '../controls/states.tsx';
import { dayAndTime } from '../dates.ts';
import { FileButtons, VersionFacts } from '../detail/FileTools.tsx';
import { Lines } from '../detail/Lines.tsx';
import { VersionTabs } from '../detail/VersionTabs.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { IncidentActions } from './IncidentActions.tsx';
import { IncidentFiles } from './IncidentFiles.tsx';
import { Suspects } from './Suspects.tsx';
import { toneOf } from './tone.ts';
import './alerts.css';

/** Of an incident's files, the one that `version` belongs to is shown first. */
export function IncidentDetail({ id, version }: { id: Id; version?: Id }): ReactNode {
  const answer = useAnswer('incident', { incident: id });
  return <Loaded answer={answer}>{(incident) => <Story incident={incident} version={version} />}</Loaded>;
}

function Story({ incident, version }: { incident: Incident; version?: Id }): ReactNode {
  const { title, summary, reason } = describeIncident(incident);
  const { files, suspects } = incident;
  const [chosen, setChosen] = useState(version);
  const file = files.find(({ after }) => after === chosen) ?? files[0];
  const isMany = files.length > 1;
  return (
    <article className="detail" data-loss>
      <header>
        <p className="eyebrow">
          <span className={`tag ${toneOf(incident)}`}>{KIND_NAMES[incident.kind]}</span>
          {dayAndTime(incident.at)}
        </p>
        <h2>{title}</h2>
        <p className="muted">{summary}</p>
      </header>
      {file && !isMany && <Losses file={file} />}
      <IncidentActions incident={incident} />
      {file && isMany && (
        <>
          <IncidentFiles files={files} chosen={file} onChoose={setChosen} />
          <h3 dir="auto">{fileTitle(file.file)}</h3>
          <Losses key={file.after} file={file} />
        </>
      )}
      <div>
        {suspects.length > 0 && (
          <Fold title={suspects.length > 1 ? `Who did it: one of ${suspects.length}` : 'Who did it'}>
            <Suspects suspects={suspects} />
          </Fold>
        )}
        <Fold title="Why Stillkept says so">{reason}</Fold>
      </div>
      {file && <FileVersions key={file.after} file={file} />}
    </article>
  );
}

function Losses({ file }: { file: IncidentFile }): ReactNode {
  return (
    <>
      <Lines title="What was lost" kind="lost" lines={file.lostLines} />
      <Lines title="Old text that came back" kind="returned" lines={file.returnedLines} />
    </>
  );
}

function FileVersions({ file: { before, after } }: { file: IncidentFile }): ReactNode {
  const answer = useAnswer('text', { version: after });
  return (
    <Loaded answer={answer}>
      {(shown) => (
        <>
          <VersionTabs shown={shown} from={before === after ? undefined : before} />
          <div className="actions">
            <FileButtons file={shown.file} />
          </div>
          <VersionFacts shown={shown} />
        </>
      )}
    </Loaded>
  );
}
