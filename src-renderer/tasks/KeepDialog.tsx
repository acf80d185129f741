import type { ReactNode } from 'react';
import { Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { count } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { Lines } from '../detail/Lines.tsx';

interface Props {
  readonly lines: readonly string[];
  readonly onAnswer: (keep: boolean) => void;
  readonly onCancel: () => void;
}

export function KeepDialog({ lines, onAnswer, onCancel }: Props): ReactNode {
  const them = lines.length === 1 ? 'it' : 'them';
  return (
    <ModalOverlay className="overlay" isOpen isDismissable onOpenChange={onCancel}>
      <Modal className="modal">
        <Dialog className="dialog">
          <div>
            <Heading slot="title">Keep {count(lines.length, 'line')} that the shared memory lacks?</Heading>
            <p className="muted">
              If you keep {them}, the shared memory and every task get {them}. You see what changes before anything is
              written.
            </p>
          </div>
          {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls by keyboard */}
          <section className="dialog-body" aria-label="Lines to keep" tabIndex={0}>
            <Lines title="Probably newer, or lost" kind="added" lines={lines} />
          </section>
          <div className="actions">
            <Button onPress={onCancel}>Cancel</Button>
            <Button onPress={() => onAnswer(false)}>Discard {them}…</Button>
            <Button look="primary" onPress={() => onAnswer(true)}>
              Keep {them}…
            </Button>
          </div>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
