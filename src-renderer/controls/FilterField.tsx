import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { Input, SearchField, type SearchFieldProps } from 'react-aria-components';
import './controls.css';

export function FilterField({ label, ...props }: SearchFieldProps & { label: string }): ReactNode {
  return (
    <SearchField className="filter-field" aria-label={label} {...props}>
      <Search />
      <Input placeholder={label} dir="auto" />
    </SearchField>
  );
}
