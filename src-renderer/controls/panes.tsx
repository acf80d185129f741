import type { ReactNode } from 'react';
import './panes.css';

interface PaneProps {
  readonly title: string;
  readonly tools?: ReactNode;
  /** It has no detail pane beside it. */
  readonly isAlone?: boolean;
  readonly children: ReactNode;
}

export function ListPane({ title, tools, isAlone, children }: PaneProps): ReactNode {
  return (
    <div className="list-pane" data-alone={isAlone || undefined}>
      <div className="list-header">
        <h1>{title}</h1>
        {tools}
      </div>
      {children}
    </div>
  );
}

export function DetailPane({ children }: { children: ReactNode }): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls by keyboard
    <section className="detail-pane" aria-label="Details of the selection" tabIndex={0}>
      {children}
    </section>
  );
}

interface RowProps {
  readonly icon: ReactNode;
  readonly project?: string;
  readonly title: string;
  readonly figure?: ReactNode;
  readonly time?: string;
  /** The second line. */
  readonly children: ReactNode;
}

export function RowContent({ icon, project, title, figure, time, children }: RowProps): ReactNode {
  return (
    <>
      {icon}
      <span className="row-line">
        <span className="row-names">
          {project && (
            <>
              <bdi className="clip row-title" title={project}>
                {project}
              </bdi>
              {' · '}
            </>
          )}
          <bdi className="clip row-title" title={title}>
            {title}
          </bdi>
        </span>
        <span className="row-figure">{figure}</span>
      </span>
      <span className="row-line row-note">
        <span className="clip">{children}</span>
        <span className="row-figure">{time}</span>
      </span>
    </>
  );
}
