import {
  Binary,
  FileQuestion,
  FileX,
  FolderSymlink,
  Gauge,
  GitMerge,
  KeyRound,
  PowerOff,
  Scissors,
  Settings,
  Split,
  Unlink,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { ListBoxItem } from 'react-aria-components';
import type { Check } from '../../src-shared/api/doctor.ts';
import { whereFound, type FindingGroup } from '../../src-shared/domain/finding-groups.ts';
import { RowContent } from '../controls/panes.tsx';
import { RowList } from '../controls/RowList.tsx';

const ICONS: Readonly<Record<Check, LucideIcon>> = {
  secret: KeyRound,
  'orphaned-memory': FolderSymlink,
  'index-overflow': Scissors,
  'broken-settings': Settings,
  'bad-encoding': Binary,
  'key-collision': Split,
  'import-dropped': FileX,
  'agents-md-ignored': FileX,
  'sync-conflict': GitMerge,
  'dead-link': Unlink,
  'unindexed-note': FileQuestion,
  'index-near-limit': Gauge,
  'auto-memory-off': PowerOff,
};
const MILD: ReadonlySet<Check> = new Set(['dead-link', 'unindexed-note', 'index-near-limit', 'auto-memory-off']);

interface Props {
  readonly groups: readonly FindingGroup[];
  readonly chosen: FindingGroup;
  readonly onChoose: (key: string) => void;
}

export function keyOf({ title }: { readonly title: string }): string {
  return encodeURIComponent(title);
}

export function CheckIcon({ check }: { check: Check }): ReactNode {
  const Icon = ICONS[check];
  return <Icon className={MILD.has(check) ? 'muted' : 'caution'} />;
}

export function FindingList({ groups, chosen, onChoose }: Props): ReactNode {
  return (
    <RowList label="Findings" selected={keyOf(chosen)} onSelect={onChoose}>
      {groups.map((group) => (
        <ListBoxItem key={keyOf(group)} id={keyOf(group)} className="row" textValue={group.title}>
          <RowContent icon={<CheckIcon check={group.check} />} title={group.title}>
            <bdi>{whereFound(group)}</bdi>
          </RowContent>
        </ListBoxItem>
      ))}
    </RowList>
  );
}
