import type { ReactNode } from 'react';
import { Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import type { FilePreview } from '../../src-shared/api/views.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { Warning } from '../controls/Warning.tsx';
import { FileChange } from './FileChange.tsx';
import { accept, closeProposal, useRepair } from './flow.ts';
import './repair.css';

/** More files than this are listed by name, and each unfolds. */
const MOST_UNFOLDED = 2;

/** Discarded text and a link are never folded away. */
function needsAttention({ discards, realPath }: FilePreview): boolean {
  return discards.length > 0 || realPath !== null;
}

export function RepairDialog(): ReactNode {
  const { proposal, busy } = useRepair();
  if (!proposal) return null;
  const { files, warnings } = proposal.preview;
  const discarded = files.reduce((sum, file) => sum + file.discards.length, 0);
  const isLong = files.length > MOST_UNFOLDED;
  return (
    <ModalOverlay className="overlay" isOpen isDismissable onOpenChange={closeProposal}>
      <Modal className="modal">
        <Dialog className="dialog">
          <div>
            <Heading slot="title">
              {discarded > 0
                ? `This would discard ${count(discarded, 'newer line')}`
                : `This will change ${count(files.length, 'file')}`}
            </Heading>
            <p className="muted">
              {proposal.explanation} What is there now stays in the history, and you can undo this.
            </p>
          </div>
          {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls by keyboard */}
          <section className="dialog-body" aria-label="What would change" tabIndex={0}>
            {warnings.map((warning) => (
              <Warning key={warning}>{warning}</Warning>
            ))}
            <div className={isLong ? undefined : 'stack'}>
              {files
                .toSorted((a, b) => b.discards.length - a.discards.length)
                .map((file) => (
                  <FileChange key={file.path} file={file} isFolded={isLong && !needsAttention(file)} />
                ))}
            </div>
          </section>
          <div className="actions">
            <Button onPress={closeProposal}>Cancel</Button>
            <Button look={discarded > 0 ? 'plain' : 'primary'} isBusy={busy} onPress={() => accept(proposal)}>
              {proposal.label}
            </Button>
          </div>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
