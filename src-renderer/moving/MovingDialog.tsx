import type { ReactNode } from 'react';
import { Dialog, Modal, ModalOverlay, ProgressBar } from 'react-aria-components';
import type { Progress } from '../../src-shared/domain/backup.ts';
import { Button } from '../controls/Button.tsx';
import { Warning } from '../controls/Warning.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { shortPath } from '../paths.ts';
import { FoundPage } from './FoundPage.tsx';
import { Page } from './Page.tsx';
import { SetUpPage } from './SetUpPage.tsx';
import { chooseBackup, closeMoving, useMoving, type Step } from './store.ts';
import { SET_UP } from './words.ts';
import '../timeline/past-progress.css';
import './moving.css';

export function MovingDialog(): ReactNode {
  const step = useMoving((state) => state.step);
  if (!step) return null;
  return (
    <ModalOverlay
      className="overlay"
      isOpen
      isKeyboardDismissDisabled={step.name === 'importing'}
      onOpenChange={closeMoving}
    >
      <Modal className="modal moving">
        {/* Each step is a dialog of its own, so that it takes the focus and is read out. */}
        <Dialog key={step.name} className="dialog">
          <StepPage step={step} />
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}

function StepPage({ step }: { step: Step }): ReactNode {
  const cancel = <Button onPress={closeMoving}>Cancel</Button>;
  switch (step.name) {
    case 'reading':
      return (
        <Page title={SET_UP} lead="Stillkept checks all of it before it changes anything." actions={cancel}>
          <Working label={`Reading ${shortPath(step.folder)}…`} />
        </Page>
      );
    case 'refused':
      return (
        <Page
          title="This could not be imported"
          lead="No memory file was changed."
          actions={
            <>
              {cancel}
              <Button look="primary" onPress={chooseBackup}>
                Choose another folder…
              </Button>
            </>
          }
        >
          <Warning>{step.cause}</Warning>
        </Page>
      );
    case 'found':
      return <FoundPage folder={step.folder} found={step.found} />;
    case 'importing':
      return <ImportingPage />;
    case 'set-up':
      return <SetUpPage imported={step.imported} only={step.projects} />;
  }
}

function ImportingPage(): ReactNode {
  const progress = useAnswer('backupState', {}).value?.importing;
  return (
    <Page title={SET_UP} lead="No memory file is changed yet, and Stillkept goes on watching.">
      <Working label="Importing the history…" progress={progress} />
    </Page>
  );
}

function Working({ label, progress }: { label: string; progress?: Progress | null }): ReactNode {
  return (
    <ProgressBar
      className="moving-part"
      aria-label={label}
      isIndeterminate={!progress}
      value={progress?.done}
      maxValue={Math.max(progress?.total ?? 0, 1)}
    >
      {({ percentage }) => (
        <>
          <p>{label}</p>
          {progress ? (
            <div className="past-progress-track" style={{ backgroundSize: `${percentage}%` }} />
          ) : (
            <div className="welcome-progress" />
          )}
        </>
      )}
    </ProgressBar>
  );
}
