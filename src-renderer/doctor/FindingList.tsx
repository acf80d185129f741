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
import { Header, ListBoxItem, ListBoxSection } from 'react-aria-components';
import { CHECK_TITLES, type Check, type Finding } from '../../src-shared/api/doctor.ts';
import { RowContent } from '../controls/panes.tsx';
import { RowList } from '../controls/RowList.tsx';

export const NO_PROJECT = 'Outside any project';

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
  readonly label: string;
  readonly findings: readonly Finding[];
  readonly chosen: Finding;
  readonly onChoose: (key: string) => void;
}

export function keyOf({ check, path }: Finding): string {
  return `${check}:${encodeURIComponent(path.toWellFormed())}`;
}

export function CheckIcon({ check }: { check: Check }): ReactNode {
  const Icon = ICONS[check];
  return <Icon className={MILD.has(check) ? 'muted' : 'caution'} />;
}

export function FindingList({ label, findings, chosen, onChoose }: Props): ReactNode {
  return (
    <RowList label={label} selected={keyOf(chosen)} onSelect={onChoose}>
      {[...Map.groupBy(findings, ({ project }) => project ?? NO_PROJECT)].map(([project, group]) => (
        <ListBoxSection key={project} id={`project:${project}`}>
          <Header className="rows-heading label">
            <bdi className="clip">{project}</bdi>
          </Header>
          {group.map((each) => (
            <ListBoxItem key={keyOf(each)} id={keyOf(each)} className="row" textValue={CHECK_TITLES[each.check]}>
              <RowContent icon={<CheckIcon check={each.check} />} title={CHECK_TITLES[each.check]}>
                <bdi>{each.name}</bdi>
              </RowContent>
            </ListBoxItem>
          ))}
        </ListBoxSection>
      ))}
    </RowList>
  );
}
