import type { ReactNode } from 'react';
import { Heading } from 'react-aria-components';

interface Props {
  readonly title: string;
  readonly lead: string;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

/** One step of the dialog. */
export function Page({ title, lead, actions, children }: Props): ReactNode {
  return (
    <>
      <div>
        <Heading slot="title">{title}</Heading>
        <p className="muted">{lead}</p>
      </div>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls by keyboard */}
      <section className="dialog-body" aria-label="Details" tabIndex={0}>
        {children}
      </section>
      {actions && <div className="actions">{actions}</div>}
    </>
  );
}

export function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="moving-part" aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}
