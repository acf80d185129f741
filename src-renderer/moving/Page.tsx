import { useState, type ReactNode } from 'react';
import { Heading } from 'react-aria-components';
import { Warning } from '../controls/Warning.tsx';
import { useToast } from '../repair/toast.ts';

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
      <Failure />
      {actions && <div className="actions">{actions}</div>}
    </>
  );
}

/** A toast lies behind the dialog, so what fails while this step shows is said in it. */
function Failure(): ReactNode {
  const { toast, shown } = useToast();
  const [shownBefore] = useState(shown);
  if (!toast?.failed || shown === shownBefore) return null;
  return (
    <div className="moving-failure" role="alert">
      <Warning>{toast.notes?.join(' ')}</Warning>
    </div>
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
