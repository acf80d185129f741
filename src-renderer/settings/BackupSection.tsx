import { useState, type ReactNode } from 'react';
import { ProgressBar } from 'react-aria-components';
import type { BackupState } from '../../src-shared/domain/backup.ts';
import { backupContents, HOLDS_FORGOTTEN, UNENCRYPTED } from '../../src-shared/wording/backup.ts';
import { Button } from '../controls/Button.tsx';
import { Loaded } from '../controls/states.tsx';
import { Warning } from '../controls/Warning.tsx';
import { dayAndTime } from '../dates.ts';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { attempt, showToast } from '../repair/toast.ts';
import { Setting } from './Setting.tsx';
import './backup.css';

export function BackupSection(): ReactNode {
  return <Loaded answer={useAnswer('backupState', {})}>{(state) => <Backup {...state} />}</Loaded>;
}

function stop(): void {
  attempt(async () => {
    await call('stopBackingUp', {}).finally(askAgain);
    showToast({ title: 'Stopped backing up', notes: ['The backup stays, and forgetting no longer reaches it.'] });
  });
}

function Backup({ folder, lastGood, backingUp, failure, holdsForgotten }: BackupState): ReactNode {
  const [isAsked, setAsked] = useState(false);
  const isBusy = isAsked || backingUp !== null;
  async function run(method: 'backUpNow' | 'backUpToChosenFolder'): Promise<void> {
    setAsked(true);
    const made = await call(method, {}).finally(() => {
      setAsked(false);
      askAgain();
    });
    if (made) showToast({ title: 'The backup is up to date', notes: [`${backupContents(made)}, verified.`] });
  }
  const choose = (): unknown => isBusy || attempt(() => run('backUpToChosenFolder'));
  // Its failure shows below, so it needs no toast as well.
  const backUpNow = (): unknown => isBusy || run('backUpNow').catch(() => undefined);
  // One button for both, so that it keeps the focus when a folder has been chosen.
  const control = (
    <Button isBusy={isBusy} onPress={folder === null ? choose : backUpNow}>
      {folder === null ? 'Choose a folder…' : 'Back up now'}
    </Button>
  );
  const noneYet = folder === null ? 'Back up the history' : 'No backup yet';
  return (
    <Setting title={lastGood ? `Last backup: ${dayAndTime(lastGood.at)}` : noneYet} control={control}>
      <div className="backup">
        {folder === null ? (
          <p>To another disk, or a folder that iCloud, Dropbox or Syncthing carries. It is then kept up to date.</p>
        ) : (
          <div>
            <code dir="auto">{folder}</code>
            <p>{lastGood && `${backupContents(lastGood)}, verified. `}Updated after a change, at most once an hour.</p>
          </div>
        )}
        <p>{UNENCRYPTED}</p>
        {backingUp && <Progress percent={(100 * backingUp.done) / backingUp.total} />}
        {!backingUp && failure && <Warning>{failure}</Warning>}
        {!backingUp && holdsForgotten && <Warning>{HOLDS_FORGOTTEN}</Warning>}
        {folder !== null && (
          <div className="actions">
            <Button onPress={choose}>Change folder…</Button>
            <Button onPress={stop}>Stop backing up</Button>
          </div>
        )}
      </div>
    </Setting>
  );
}

function Progress({ percent }: { percent: number }): ReactNode {
  return (
    <ProgressBar aria-label="Backing up" value={percent}>
      <p>Backing up…</p>
      <div className="backup-track" style={{ backgroundSize: `${percent}%` }} />
    </ProgressBar>
  );
}
