import type { ReactNode } from 'react';
import './settings.css';

interface Props {
  readonly title: string;
  readonly control?: ReactNode;
  /** What it does. */
  readonly children: ReactNode;
}

export function Setting({ title, control, children }: Props): ReactNode {
  return (
    <div className="setting">
      <div>
        <h3>{title}</h3>
        <div className="muted">{children}</div>
      </div>
      {control}
    </div>
  );
}
