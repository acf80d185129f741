import { Cloud, FolderLock, Lock } from 'lucide-react';
import { use, type ReactNode } from 'react';
import type { FirstRun } from '../../src-shared/api/first-run.ts';
import { Button } from '../controls/Button.tsx';
import { call } from '../engine/call.ts';
import { StatusContext } from '../engine/status.ts';
import { askAgain } from '../engine/store.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { chooseBackup } from '../moving/store.ts';
import { SET_UP } from '../moving/words.ts';
import { attempt } from '../repair/toast.ts';
import { OfferedFolders } from '../settings/OfferedFolders.tsx';
import { PastProgress } from '../timeline/PastProgress.tsx';
import { AlreadyLost } from './AlreadyLost.tsx';
import { Concerns } from './Concerns.tsx';
import { ConnectOffer } from './ConnectOffer.tsx';
import { Found } from './Found.tsx';
import { LoginSwitch, ReachNotes, TestButton, useReach } from './reach.tsx';
import { finishWelcome, showWelcome } from './store.ts';
import './welcome.css';

function continueToFolders(): void {
  attempt(() => call('continueToFolders', {}).finally(askAgain));
}

export function Welcome({ firstRun, banner }: { firstRun: FirstRun; banner: ReactNode }): ReactNode {
  const { isScanning, explainsFolders } = firstRun;
  const status = use(StatusContext).value;
  const reach = useReach();
  const lost = useAnswer('incidents', {}).value?.filter(({ details }) => details.alreadyLost) ?? [];
  const past = useAnswer('backfillProgress', {}).value?.state;
  const isPastUnread = past === 'running' || past === 'stopped';
  return (
    <main className="welcome">
      {banner}
      <div className="welcome-page">
        <header>
          <h1>Welcome to Stillkept</h1>
          <p className="muted">
            It keeps every version of what Claude remembers, tells you when something is lost, and puts it back.
          </p>
        </header>
        <div className="welcome-column">
          {explainsFolders && <FolderPrompt />}
          <AlreadyLost incidents={lost} />
          <Found isScanning={isScanning} />
          <PastProgress />
          <OfferedFolders heading={<h2>Do you use Claude Code with another folder?</h2>} />
          {status && !isScanning && !explainsFolders && (
            <Concerns status={status} mayBeWell={lost.length === 0 && !isPastUnread} />
          )}
          {!isScanning && <ConnectOffer />}
        </div>
        <div className="welcome-column">
          <section aria-label="Getting your attention">
            <h2>Getting your attention</h2>
            <div className="welcome-card">
              <LoginSwitch reach={reach} isProposed={reach?.isLoginProposed} />
              <ReachNotes reach={reach} />
              <TestButton />
            </div>
          </section>
          <section className="welcome-fact" aria-label="Privacy">
            <Lock />
            <h2>Nothing leaves this computer</h2>
            <p className="muted">Stillkept has no account and never goes online.</p>
          </section>
          <section className="welcome-fact" aria-label="The cloud">
            <Cloud />
            <h2>It cannot see the cloud</h2>
            <p className="muted">
              It cannot keep the memory of chats on claude.ai or your phone, or of tasks that run in the cloud.
            </p>
          </section>
        </div>
      </div>
      <footer>
        <p className="muted">You can close this window at any time. Stillkept goes on watching.</p>
        {!explainsFolders && <Button onPress={chooseBackup}>{SET_UP}…</Button>}
        <Button look="primary" onPress={explainsFolders ? continueToFolders : finishWelcome}>
          {explainsFolders ? 'Continue' : 'Open Stillkept'}
        </Button>
      </footer>
    </main>
  );
}

function FolderPrompt(): ReactNode {
  return (
    <section className="welcome-fact welcome-prompt" aria-label="Access to folders">
      <FolderLock />
      <h2>Your Mac may ask about your folders</h2>
      <p>
        Projects keep instructions for Claude in their own folders. If yours are in Documents, Desktop, Downloads,
        iCloud Drive or on another disk, macOS asks whether Stillkept may look there. Choose Allow, so that those are
        kept too. Stillkept stays out of them until you press Continue.
      </p>
    </section>
  );
}

/** Above the views, for someone who left the screen to look at something. */
export function BackToWelcome(): ReactNode {
  return (
    <div className="back-to-welcome">
      <p>Stillkept is watching. Finish setting it up when you are ready.</p>
      <Button onPress={showWelcome}>Back to the welcome</Button>
    </div>
  );
}
