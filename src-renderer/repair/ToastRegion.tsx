import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { Button } from '../controls/Button.tsx';
import { undo } from './flow.ts';
import { showToast, useToast, type Toast } from './toast.ts';
import './repair.css';

const GLANCE_MS = 5000;

export function ToastRegion(): ReactNode {
  const toast = useToast((state) => state.toast);
  return (
    // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- <output> may not hold blocks
    <div className="toast-region" role="status">
      {toast && <ToastCard {...toast} />}
    </div>
  );
}

function ToastCard({ title, notes = [], failed, operation }: Toast): ReactNode {
  // A toast with something to read or to press stays until it is closed.
  const stays = operation !== undefined || notes.length > 0;
  useEffect(() => {
    const timer = stays ? undefined : setTimeout(() => showToast(null), GLANCE_MS);
    return () => clearTimeout(timer);
  }, [stays, title]);

  return (
    <div className="toast">
      {failed ? <CircleAlert className="caution" /> : <CircleCheck className="gain" />}
      <div className="toast-text">
        <strong dir="auto">{title}</strong>
        {notes.map((note) => (
          <p key={note} className="muted">
            {note}
          </p>
        ))}
      </div>
      {operation !== undefined && <Button onPress={() => undo(operation)}>Undo</Button>}
      <Button look="quiet" aria-label="Close" onPress={() => showToast(null)}>
        <X />
      </Button>
    </div>
  );
}
