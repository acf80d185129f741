import { lazy, Suspense, type ReactNode } from 'react';
import { Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { Button } from '../controls/Button.tsx';
import { setManualOpen, useManual } from './store.ts';
import './manual.css';

const Manual = lazy(async () => ({ default: (await import('./Manual.tsx')).Manual }));

export function ManualDialog(): ReactNode {
  const isOpen = useManual((state) => state.isOpen);
  return (
    <ModalOverlay className="overlay" isOpen={isOpen} isDismissable onOpenChange={setManualOpen}>
      <Modal className="modal manual">
        <Dialog className="dialog">
          <div className="manual-header">
            <Heading slot="title">Manual</Heading>
            <Button onPress={() => setManualOpen(false)}>Close</Button>
          </div>
          <div className="manual-body">
            <Suspense>
              <Manual />
            </Suspense>
          </div>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
