import { Check, ChevronDown } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Autocomplete, Button, Menu, MenuItem, MenuTrigger, Popover, useFilter } from 'react-aria-components';
import { count } from '../../src-shared/wording/phrases.ts';
import { FilterField } from './FilterField.tsx';
import './controls.css';

const MOST_SHOWN = 100;
/** A menu of this many fits without scrolling, and needs no search box. */
const MOST_AT_A_GLANCE = 10;

export interface Choice<Value> {
  readonly value: Value;
  readonly label: string;
  readonly hint?: string;
}

interface Props<Value> {
  readonly label: string;
  readonly choices: readonly Choice<Value>[];
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

/** Chooses one of any number of things. While the value is undefined, the button shows the label. */
export function Picker<Value extends string | number | undefined>(props: Props<Value>): ReactNode {
  const { label, choices, value } = props;
  const chosen = value === undefined ? undefined : choices.find((choice) => choice.value === value)?.label;
  return (
    <MenuTrigger>
      <Button
        className="picker"
        data-chosen={value !== undefined || undefined}
        aria-label={chosen && `${label}: ${chosen}`}
      >
        <span className="clip" dir="auto" title={chosen}>
          {chosen ?? label}
        </span>
        <ChevronDown />
      </Button>
      <Popover className="popover" placement="bottom start" offset={4} maxHeight={380}>
        <Choices {...props} />
      </Popover>
    </MenuTrigger>
  );
}

function Choices<Value extends string | number | undefined>({
  label,
  choices,
  value,
  onChange,
}: Props<Value>): ReactNode {
  const [query, setQuery] = useState('');
  const matcher = useFilter({ sensitivity: 'base' });
  const matches = choices.filter((choice) => matcher.contains(`${choice.label} ${choice.hint ?? ''}`, query));
  const menu = (
    <Menu className="menu" aria-label={label} renderEmptyState={() => <p className="no-match">Nothing matches.</p>}>
      {matches.slice(0, MOST_SHOWN).map((choice) => (
        <MenuItem
          key={String(choice.value)}
          id={String(choice.value)}
          className="menu-item"
          textValue={choice.label}
          onAction={() => onChange(choice.value)}
        >
          <span className="clip" dir="auto">
            {choice.label} <bdi className="muted">{choice.hint}</bdi>
          </span>
          {choice.value === value && <Check />}
        </MenuItem>
      ))}
    </Menu>
  );
  if (choices.length <= MOST_AT_A_GLANCE) return menu;
  return (
    <Autocomplete inputValue={query} onInputChange={setQuery}>
      {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- the user has just opened this popover */}
      <FilterField label="Type to narrow" autoFocus leadsMenu />
      {menu}
      {matches.length > MOST_SHOWN && (
        <p className="no-match">Type to find {count(matches.length - MOST_SHOWN, 'other')}.</p>
      )}
    </Autocomplete>
  );
}
