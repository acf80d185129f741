import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { ListBoxItem } from 'react-aria-components';
import { LineText } from '../detail/Lines.tsx';
import './controls.css';

/** The box of a checkbox or a list item, which is ticked while its parent is selected. */
export function Tick(): ReactNode {
  return (
    <span className="tick">
      <Check />
    </span>
  );
}

/** A line of memory in a `boxed-list` from which several can be chosen. */
export function TickItem({ id, text }: { id: string | number; text: string }): ReactNode {
  return (
    <ListBoxItem id={id} textValue={text}>
      <Tick />
      <LineText line={text} />
    </ListBoxItem>
  );
}
