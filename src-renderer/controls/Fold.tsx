import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, Disclosure, DisclosurePanel } from 'react-aria-components';
import './controls.css';

export function Fold({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Disclosure className="fold">
      <Button slot="trigger">
        <ChevronRight />
        {title}
      </Button>
      <DisclosurePanel>
        <div className="fold-content">{children}</div>
      </DisclosurePanel>
    </Disclosure>
  );
}
