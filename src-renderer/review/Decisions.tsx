import { useState, type ReactNode } from 'react';
import { Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import type { Decision } from '../../src-shared/api/review-methods.ts';
import { fileTitle } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { Loaded } from '../controls/states.tsx';
import { dayAndTime } from '../dates.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { undoDecision } from './acts.ts';

export function Decisions(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button look="quiet" onPress={() => setOpen(true)}>
        Your decisions…
      </Button>
      {isOpen && <DecisionsDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function DecisionsDialog({ onClose }: { onClose: () => void }): ReactNode {
  function undo(decision: Decision): void {
    undoDecision(decision);
    onClose();
  }
  const row = (decision: Decision): ReactNode => {
    const file = decision.files.at(-1);
    const note = `${dayAndTime(decision.at)}${file ? ` · ${fileTitle(file)}` : ''}`;
    return (
      <li key={`${decision.kind} ${decision.id}`}>
        <div>
          {decision.title}
          <p className="lesson-note">{note}</p>
        </div>
        <Button aria-description={`${decision.title}, ${note}`} onPress={() => undo(decision)}>
          Undo
        </Button>
      </li>
    );
  };
  return (
    <ModalOverlay className="overlay" isOpen isDismissable onOpenChange={onClose}>
      <Modal className="modal narrow">
        <Dialog className="dialog">
          <Heading slot="title">Your decisions</Heading>
          <Loaded answer={useAnswer('decisions', {})}>
            {(decisions) =>
              decisions.length > 0 ? (
                <ul className="decisions">{decisions.map(row)}</ul>
              ) : (
                <p className="muted">What you keep, edit or drop is listed here, so that you can undo it later.</p>
              )
            }
          </Loaded>
          <div className="actions">
            <Button onPress={onClose}>Close</Button>
          </div>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
