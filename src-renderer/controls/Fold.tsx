import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button, Disclosure, DisclosurePanel } from 'react-aria-components';
import './controls.css';

export function Fold({ title, children }: { title: string; children: ReactNode }): ReactNode {
  // What is folded away can be long, so it is not drawn before it is asked for.
  const [wasOpened, setOpened] = useState(false);
  return (
    <Disclosure className="fold" onExpandedChange={() => setOpened(true)}>
      <Button slot="trigger">
        <ChevronRight />
        {title}
      </Button>
      <DisclosurePanel>
        <div className="fold-content">{wasOpened && children}</div>
      </DisclosurePanel>
    </Disclosure>
  );
}
