import { CircleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { ProgressBar } from 'react-aria-components';
import { askAgain } from '../engine/store.ts';
import type { Answer } from '../engine/useAnswer.ts';
import { Button } from './Button.tsx';
import './states.css';

export function Empty({ Icon, title, children }: { Icon: LucideIcon; title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <span className="empty-icon">
        <Icon />
      </span>
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** Draws an answer, or that it is on its way, or why it failed. */
export function Loaded<Value>({
  answer,
  children,
}: {
  answer: Answer<Value>;
  children: (value: Value) => ReactNode;
}): ReactNode {
  if (answer.value !== undefined) return children(answer.value);
  if (answer.error !== undefined) {
    return (
      <Empty Icon={CircleAlert} title="This could not be loaded">
        <p role="alert">{answer.error}</p>
        <Button onPress={askAgain}>Try again</Button>
      </Empty>
    );
  }
  return (
    <ProgressBar className="skeleton" aria-label="Loading" isIndeterminate>
      <span />
      <span />
      <span />
    </ProgressBar>
  );
}
