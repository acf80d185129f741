import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { Input, SearchField, type SearchFieldProps } from 'react-aria-components';
import './controls.css';

interface Props extends SearchFieldProps {
  readonly label: string;
  /** The arrow keys move through an open menu while the focus stays here, which a screen reader has to be told. */
  readonly leadsMenu?: boolean;
}

export function FilterField({ label, leadsMenu, ...props }: Props): ReactNode {
  return (
    <SearchField className="filter-field" aria-label={label} {...props}>
      <Search />
      <Input placeholder={label} dir="auto" role={leadsMenu ? 'combobox' : undefined} aria-expanded={leadsMenu} />
    </SearchField>
  );
}
