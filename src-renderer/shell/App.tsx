import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { StatusContext } from '../engine/status.ts';
import { useEngine } from '../engine/store.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { ManualDialog } from '../manual/ManualDialog.tsx';
import { MovingDialog } from '../moving/MovingDialog.tsx';
import { RepairDialog } from '../repair/RepairDialog.tsx';
import { ToastRegion } from '../repair/ToastRegion.tsx';
import { SearchDialog } from '../search/SearchDialog.tsx';
import { Afresh } from '../settings/Afresh.tsx';
import { ForgetDialog } from '../settings/ForgetDialog.tsx';
import { PausedBanner } from '../settings/PausedBanner.tsx';
import { isWelcomeShowing, useWelcome } from '../welcome/store.ts';
import { BackToWelcome, Welcome } from '../welcome/Welcome.tsx';
import { Fallback } from './Fallback.tsx';
import { useNavigation } from './navigation.ts';
import { Sidebar } from './Sidebar.tsx';
import { VIEWS } from './views.ts';
import './shell.css';

export function App(): ReactNode {
  return (
    <WithStatus>
      <Screen />
      <SearchDialog />
      <RepairDialog />
      <ForgetDialog />
      <MovingDialog />
      <ManualDialog />
      <ToastRegion />
    </WithStatus>
  );
}

function Screen(): ReactNode {
  const current = useNavigation((state) => state.view);
  const welcome = useWelcome();
  const { value: firstRun, error } = useAnswer('firstRun', {});
  if (!firstRun && !error && welcome.wish === null) return null;
  if (firstRun && isWelcomeShowing(welcome, firstRun))
    return <Welcome firstRun={firstRun} banner={<StoppedBanner />} />;
  const view = VIEWS.find(({ name }) => name === current);
  return (
    <div className="app">
      <Sidebar />
      <main>
        <StoppedBanner />
        <PausedBanner />
        {firstRun?.isDue && welcome.wish === 'aside' && <BackToWelcome />}
        <div className="panes">
          <Afresh>
            <Fallback key={current}>{view && <view.Panes />}</Fallback>
          </Afresh>
        </div>
      </main>
    </div>
  );
}

function WithStatus({ children }: { children: ReactNode }): ReactNode {
  return <StatusContext value={useAnswer('status', {})}>{children}</StatusContext>;
}

function StoppedBanner(): ReactNode {
  const stopped = useEngine((state) => state.stopped);
  if (!stopped) return null;
  return (
    <div className="banner" role="alert">
      <TriangleAlert className="caution" />
      <p>
        <strong>Stillkept is not watching.</strong>{' '}
        {stopped.final ? 'Quit it and open it again.' : 'It is starting again.'}{' '}
        <span className="muted">{stopped.cause}</span>
      </p>
    </div>
  );
}
