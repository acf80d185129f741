import type { ReactNode } from 'react';
import { ListBox, ListLayout, Virtualizer } from 'react-aria-components';
import './panes.css';

const LAYOUT = { rowHeight: 52, headingHeight: 34 };

interface Props {
  readonly label: string;
  readonly selected: string;
  readonly onSelect: (key: string) => void;
  readonly children: ReactNode;
}

/** Any number of rows under headings, of which exactly one is selected. Only those in view are drawn. */
export function RowList({ label, selected, onSelect, children }: Props): ReactNode {
  return (
    <Virtualizer layout={ListLayout} layoutOptions={LAYOUT}>
      <ListBox
        className="rows virtual-rows"
        aria-label={label}
        selectionMode="single"
        selectionBehavior="replace"
        disallowEmptySelection
        selectedKeys={[selected]}
        onSelectionChange={([key]) => onSelect(String(key))}
      >
        {children}
      </ListBox>
    </Virtualizer>
  );
}
