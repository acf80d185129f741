import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { IS_MAC, setSearchOpen } from './store.ts';
import './search.css';

export function SearchButton(): ReactNode {
  return (
    <Button className="filter-field search-button" onPress={() => setSearchOpen(true)}>
      <Search />
      Search all history…
      <kbd>{IS_MAC ? '⌘K' : 'Ctrl+K'}</kbd>
    </Button>
  );
}
