import type { ReactNode } from 'react';
import { Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { count } from '../../src-shared/phrases.ts';
import type { FilePreview } from '../../src-shared/views.ts';
import { Button } from '../controls/Button.tsx';
import { Fold } from '../controls/Fold.tsx';
import { Warning } from '../controls/Warning.tsx';
import { Lines } from '../detail/Lines.tsx';
import { accept, closeProposal, useRepair } from './flow.ts';
import './repair.css';

/** More files than this are listed by name, and each unfolds. */
const MOST_UNFOLDED = 2;

const FILE_ACTIONS: Readonly<Record<FilePreview['action'], string>> = {
  create: 'will be created',
  replace: 'will change',
  delete: 'will be deleted',
};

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
                ? `This would discard ${count(discarded, 'line')} written since`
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
                  <FileChange key={file.path} file={file} isFolded={isLong && file.discards.length === 0} />
                ))}
            </div>
          </section>
          <div className="actions">
            <Button onPress={closeProposal}>Cancel</Button>
            <Button look="primary" isBusy={busy} onPress={() => accept(proposal)}>
              {proposal.label}
            </Button>
          </div>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}

function FileChange({ file, isFolded }: { file: FilePreview; isFolded: boolean }): ReactNode {
  if (isFolded)
    return (
      <Fold title={`${file.name} ${FILE_ACTIONS[file.action]}`}>
        <ChangedLines file={file} />
      </Fold>
    );
  return (
    <div className="stack file-change">
      <p title={file.path}>
        <strong dir="auto">{file.name}</strong> <span className="muted">{FILE_ACTIONS[file.action]}</span>
      </p>
      <ChangedLines file={file} />
    </div>
  );
}

function ChangedLines({ file }: { file: FilePreview }): ReactNode {
  const discards = new Set(file.discards);
  return (
    <div className="stack">
      <Lines title="Written since, and would be discarded" kind="lost" lines={file.discards} />
      <Lines title="Added" kind="added" lines={file.adds} />
      <Lines title="Removed" kind="removed" lines={file.removes.filter((line) => !discards.has(line))} />
    </div>
  );
}
