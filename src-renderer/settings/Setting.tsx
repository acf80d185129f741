import type { ReactNode } from 'react';
import './settings.css';

interface Props {
  readonly title: string;
  readonly control?: ReactNode;
  /** Takes the row's whole width. */
  readonly below?: ReactNode;
  /** What it does. */
  readonly children: ReactNode;
}

export function Setting({ title, control, below, children }: Props): ReactNode {
  return (
    <div className="setting">
      <div>
        <h3>{title}</h3>
        <div className="muted">{children}</div>
      </div>
      {control}
      {below}
    </div>
  );
}
