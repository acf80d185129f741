import { useState, type ReactNode } from 'react';
import type { Id, Incident, IncidentFile } from '../../src-shared/domain/model.ts';
import { isRecoverableLoss } from '../../src-shared/domain/open-losses.ts';
import { hasTaskCopies } from '../../src-shared/domain/stores.ts';
import { describeIncident, KIND_NAMES, isFolderGone } from '../../src-shared/wording/incidents.ts';
import { count, fileTitle } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { Fold } from '../controls/Fold.tsx';
import { Loaded } from '../controls/states.tsx';
import { dayAndTime } from '../dates.ts';
import { FileButtons, VersionFacts } from '../detail/FileTools.tsx';
import { GuardSwitch } from '../detail/GuardSwitch.tsx';
import { Lines } from '../detail/Lines.tsx';
import { RebuiltNote } from '../detail/RebuiltNote.tsx';
import { RedactedNote } from '../detail/RedactedNote.tsx';
import { UndoChange } from '../detail/UndoChange.tsx';
import { VersionTabs } from '../detail/VersionTabs.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { isAboutTaskSkills } from '../memory/SkillCopies.tsx';
import { startRepair, useRepair } from '../repair/flow.ts';
import { MuteSwitch } from '../settings/MuteSwitch.tsx';
import { UpdateOldTasks } from '../tasks/UpdateOldTasks.tsx';
import { DesktopOptions, MissedTasks } from './DesktopOptions.tsx';
import { IncidentActions } from './IncidentActions.tsx';
import { IncidentFiles } from './IncidentFiles.tsx';
import { Losses } from './Losses.tsx';
import { usePicks } from './picks.ts';
import { Suspects } from './Suspects.tsx';
import './alerts.css';
import { toneOf } from './tone.ts';

/** Of an incident's files, the one that `version` belongs to is shown first. */
export function IncidentDetail({ id, version }: { id: Id; version?: Id }): ReactNode {
  const answer = useAnswer('incident', { incident: id });
  return <Loaded answer={answer}>{(incident) => <Story key={id} incident={incident} version={version} />}</Loaded>;
}

function Story({ incident, version }: { incident: Incident; version?: Id }): ReactNode {
  const { title, summary, reason } = describeIncident(incident);
  const { kind, files, suspects } = incident;
  const [chosen, setChosen] = useState(version);
  const file = files.find(({ after }) => after === chosen) ?? files[0];
  const isMany = files.length > 1;
  const ticked = usePicks();
  const isOverflow = kind === 'index-overflow';
  const isRepairable = isRecoverableLoss(incident) && !isAboutTaskSkills(incident);
  const hasChoice = isMany || (file?.lostCount ?? 0) > 1;
  const picks = isRepairable && hasChoice && incident.state !== 'resolved' ? ticked : undefined;
  const isGuardable = kind === 'rollback' || kind === 'stale-overwrite';
  const shared = files.find((each) => hasTaskCopies(each.file))?.file;
  return (
    <article className="detail" data-loss>
      <header>
        <p className="eyebrow">
          <span className={`tag ${toneOf(incident)}`}>{KIND_NAMES[kind]}</span>
          {incident.details.alreadyLost && <span className="tag">Already lost</span>}
          {file?.file.guarded && <span className="tag">Guarded</span>}
          {dayAndTime(incident.at)}
        </p>
        <h2>{title}</h2>
        <p className="muted">{summary}</p>
      </header>
      <MissedTasks incident={incident} />
      {file && isOverflow && <Lines title="Past the limit" kind="lost" lines={file.lostLines} />}
      {file && !isMany && !isOverflow && <Losses file={file} picks={picks} />}
      <IncidentActions incident={incident} picks={picks} />
      {shared && <UpdateOldTasks file={shared.id} isLossOpen={incident.state === 'open' && isRepairable} />}
      {file && isMany && (
        <>
          <section className="captioned">
            <h3 className="label">{count(new Set(files.map((each) => each.file.id)).size, 'file')}</h3>
            <IncidentFiles files={files} chosen={file} onChoose={setChosen} />
          </section>
          <h3 dir="auto">{fileTitle(file.file)}</h3>
          <Losses key={file.after} file={file} picks={picks} />
        </>
      )}
      {file && isGuardable && <GuardSwitch file={file.file} />}

      {(kind === 'desktop-closed' || kind === 'desktop-not-started') && <DesktopOptions at={incident.at} />}
      <section className="captioned">
        <h3 className="label">Why Stillkept says so</h3>
        <p>{reason}</p>
        {suspects.length > 0 && (
          <Fold
            title={
              suspects.length > 1 && suspects[0]?.certainty !== 'known'
                ? `Who did it: one of ${suspects.length}`
                : 'Who did it'
            }
          >
            <Suspects suspects={suspects} />
          </Fold>
        )}
      </section>
      {file && <FileVersions key={file.after} file={file} incident={incident} />}
      {file && kind !== 'secret' && <MuteSwitch file={file.file} />}
    </article>
  );
}

function RestoreExactly({ version }: { version: Id }): ReactNode {
  const busy = useRepair((state) => state.busy);
  const earlier = useAnswer('text', { version }).value?.version;
  if (!earlier?.exact) return null;
  const explanation = 'The file goes back to exactly what it held before the loss.';
  return (
    <Button
      look="quiet"
      isBusy={busy}
      onPress={() => startRepair({ kind: 'restore', version }, 'Restore', { explanation })}
    >
      Restore the earlier version…
    </Button>
  );
}

function FileVersions({ file: { before, after }, incident }: { file: IncidentFile; incident: Incident }): ReactNode {
  const answer = useAnswer('text', { version: after });
  return (
    <Loaded answer={answer}>
      {(shown) => (
        <>
          <RebuiltNote version={shown.version} />
          <RedactedNote version={shown.version} />
          <VersionTabs shown={shown} from={before === after ? undefined : before} />
          <div className="actions">
            {!isFolderGone(incident) && <UndoChange shown={shown} />}
            <FileButtons file={shown.file} />
            {isRecoverableLoss(incident) && !isAboutTaskSkills(incident) && before !== after && (
              <RestoreExactly version={before} />
            )}
          </div>
          <VersionFacts shown={shown} />
        </>
      )}
    </Loaded>
  );
}
