import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { Button } from '../controls/Button.tsx';
import { Fold } from '../controls/Fold.tsx';
import { undo } from './flow.ts';
import { showToast, useToast, type Toast } from './toast.ts';
import './repair.css';

const GLANCE_MS = 5000;
/** For a toast with something to read or to press. */
const READ_MS = 12_000;
const FADE_MS = 300;

export function ToastRegion(): ReactNode {
  const { toast, shown } = useToast();
  return (
    // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- <output> may not hold blocks
    <div className="toast-region" role="status">
      {toast && <ToastCard key={shown} {...toast} />}
    </div>
  );
}

function ToastCard({ title, notes = [], details, failed, operation, onUndo }: Toast): ReactNode {
  const takeBack = operation === undefined ? onUndo : () => undo(operation);
  const [isHovered, setHovered] = useState(false);
  const [isFocused, setFocused] = useState(false);
  const stays = failed || isHovered || isFocused;
  const lifetime = takeBack || notes.length > 0 ? READ_MS : GLANCE_MS;
  useEffect(() => {
    const timer = stays ? undefined : setTimeout(() => showToast(null), lifetime);
    return () => clearTimeout(timer);
  }, [stays, lifetime]);

  return (
    <div
      style={stays ? undefined : { animation: `disappear ${FADE_MS}ms ${lifetime - FADE_MS}ms forwards` }}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
      onFocusCapture={() => setFocused(true)}
      onBlurCapture={() => setFocused(false)}
    >
      <div className="toast">
        {failed ? <CircleAlert className="caution" /> : <CircleCheck className="gain" />}
        <div className="toast-text">
          <strong dir="auto">{title}</strong>
          {notes.map((note) => (
            <p key={note} className="muted">
              {note}
            </p>
          ))}
          {details && (
            <Fold title="Details">
              <code className="muted">{details}</code>
            </Fold>
          )}
        </div>
        {takeBack && <Button onPress={takeBack}>Undo</Button>}
        <Button look="quiet" aria-label="Close" onPress={() => showToast(null)}>
          <X />
        </Button>
      </div>
    </div>
  );
}
