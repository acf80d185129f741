import type { ReactNode } from 'react';
import { Dialog, DialogTrigger, Heading, Modal, ModalOverlay } from 'react-aria-components';
import type { Id } from '../../src-shared/domain/model.ts';
import { Button } from '../controls/Button.tsx';
import { discardDraft } from './store.ts';

/** A draft is in no history, so this asks first. */
export function DiscardDraft({ file }: { file: Id }): ReactNode {
  return (
    <DialogTrigger>
      <Button look="quiet">Discard draft…</Button>
      <ModalOverlay className="overlay" isDismissable>
        <Modal className="modal narrow">
          <Dialog className="dialog" role="alertdialog">
            <div>
              <Heading slot="title">Discard your draft?</Heading>
              <p className="muted">What you typed will be gone for good. The file stays as it is.</p>
            </div>
            <div className="actions">
              <Button slot="close">Keep it</Button>
              <Button onPress={() => discardDraft(file)}>Discard</Button>
            </div>
          </Dialog>
        </Modal>
      </ModalOverlay>
    </DialogTrigger>
  );
}
