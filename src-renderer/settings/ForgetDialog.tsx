import { TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { describeForgotten, FORGOTTEN } from '../../src-shared/domain/storage.ts';
import type { Forgotten } from '../../src-shared/domain/storage.ts';
import { fileTitle, messageOf } from '../../src-shared/wording/phrases.ts';
import { Button } from '../controls/Button.tsx';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { useSearch } from '../search/store.ts';
import { useTimeline } from '../timeline/store.ts';
import { askToForget, useForget, type ForgetRequest } from './forget.ts';
import { useForgetPreview } from './useForgetPreview.ts';
import './settings.css';

const REPLACED = `Wherever the history holds it, ${FORGOTTEN} takes its place. The rest of each version stays.`;

function wordsFor(request: ForgetRequest): { title: string; explanation: string; label: string } {
  if (request.what === 'text')
    return { title: 'Forget a text', explanation: `${REPLACED} Your files are not changed.`, label: 'Forget for good' };
  if (request.what === 'file') {
    return {
      title: `Forget the history of ${fileTitle(request.file)}?`,
      explanation: 'Every version of it is erased, with its alerts and repairs. The file itself is not touched.',
      label: 'Forget for good',
    };
  }
  return request.isInFile
    ? {
        title: 'Remove the key and forget it?',
        explanation: `The key is taken out of the file. ${REPLACED}`,
        label: 'Remove and forget',
      }
    : { title: 'Forget the key?', explanation: REPLACED, label: 'Forget for good' };
}

async function carryOut(request: ForgetRequest, text: string): Promise<Forgotten> {
  if (request.what === 'key') return call('removeAndForget', { incident: request.incident });
  if (request.what === 'text') return call('forgetText', { text });
  const forgotten = await call('forgetFile', { file: request.file.id });
  useTimeline.setState({ filter: {}, start: null, selected: null });
  return forgotten;
}

function close(): void {
  askToForget(null);
}

export function ForgetDialog(): ReactNode {
  const request = useForget((state) => state.request);
  return request && <Steps request={request} />;
}

function Steps({ request }: { request: ForgetRequest }): ReactNode {
  const [text, setText] = useState(request.what === 'text' ? request.text : '');
  const [{ isBusy, error, done }, setProgress] = useState<{ isBusy?: boolean; error?: string; done?: Forgotten }>({});
  const { title, explanation, label } = wordsFor(request);
  const preview = useForgetPreview(request, text);

  async function forget(): Promise<void> {
    if (isBusy) return;
    setProgress({ isBusy: true });
    try {
      setProgress({ done: await carryOut(request, text) });
      useSearch.setState({ text: '' });
    } catch (cause) {
      setProgress({ error: messageOf(cause) });
    }
    askAgain();
  }

  return (
    <ModalOverlay className="overlay" isOpen isDismissable onOpenChange={() => isBusy || close()}>
      <Modal className="modal">
        <Dialog className="dialog">
          {done ? (
            <Report forgotten={done} />
          ) : (
            <>
              <div className="stack forget-question">
                <Heading slot="title">{title}</Heading>
                <p className="muted">{explanation}</p>
                {request.what === 'text' && (
                  <textarea
                    // oxlint-disable-next-line jsx-a11y/no-autofocus -- the user has just opened this dialog
                    autoFocus
                    aria-label="Text to forget"
                    placeholder="Paste the whole text"
                    dir="auto"
                    rows={3}
                    spellCheck={false}
                    value={text}
                    onChange={(event) => setText(event.target.value)}
                  />
                )}
                <output className={preview.isReady ? undefined : 'muted'}>{preview.words}</output>
                <p className="warning" role={error ? 'alert' : undefined}>
                  <TriangleAlert className="caution" />
                  {error ?? 'This cannot be undone.'}
                </p>
              </div>
              <div className="actions">
                {!isBusy && <Button onPress={close}>Cancel</Button>}
                <Button look="primary" isBusy={isBusy} isDisabled={!preview.isReady} onPress={() => void forget()}>
                  {isBusy ? 'Forgetting…' : label}
                </Button>
              </div>
            </>
          )}
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}

function Report({ forgotten }: { forgotten: Forgotten }): ReactNode {
  const { summary, remainders } = describeForgotten(forgotten);
  return (
    <>
      <div>
        <Heading slot="title">{forgotten.versions > 0 ? 'Forgotten' : 'Not found in any version'}</Heading>
        <p className="muted">{summary}</p>
      </div>
      {remainders.length > 0 && (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls by keyboard
        <section className="dialog-body" aria-label="Where it still is" tabIndex={0}>
          {remainders.map(({ warning, paths }) => (
            <div key={warning} className="stack">
              <p className="warning">
                <TriangleAlert className="caution" />
                {warning}
              </p>
              {paths.map((path) => (
                <code key={path}>{path}</code>
              ))}
            </div>
          ))}
        </section>
      )}
      <div className="actions">
        {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- the button that had the focus is gone */}
        <Button look="primary" autoFocus onPress={close}>
          Done
        </Button>
      </div>
    </>
  );
}
