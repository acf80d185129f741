import {
  ChevronDown,
  ChevronRight,
  CircleAlert,
  FileMinus,
  FilePlus,
  GitBranch,
  Pencil,
  Undo2,
  type LucideIcon,
} from 'lucide-react';
import { createElement, type ReactNode } from 'react';
import type { OperationSummary } from '../../src-shared/api/views.ts';
import type { Version } from '../../src-shared/domain/model.ts';
import { KIND_NAMES } from '../../src-shared/wording/incidents.ts';
import { clockTime } from '../../src-shared/wording/phrases.ts';
import { RowContent } from '../controls/panes.tsx';
import { period } from '../dates.ts';
import { LineCounts } from '../detail/LineCounts.tsx';
import { byline, filesOf, originOf, SOURCE_MARKS, sourceMark } from '../detail/words.ts';
import { PreventedRow } from './Prevented.tsx';
import { describeRun, type Change, type Row, type Run } from './rows.ts';

export function TimelineRow({ row }: { row: Exclude<Row, { type: 'day' }> }): ReactNode {
  if (row.type === 'gap') return <span className="clip">Not running, {period(row.from, row.to)}</span>;
  if (row.type === 'prevented') return <PreventedRow loss={row} />;
  const { operation } = row.type === 'run' ? row.changes[0] : row.change;
  if (operation && row.type === 'run') {
    return (
      <OperationRow operation={operation} changes={row.changes} Icon={row.isUnfolded ? ChevronDown : ChevronRight} />
    );
  }
  if (operation && row.type === 'change' && !row.run) {
    return <OperationRow operation={operation} changes={[row.change]} Icon={Undo2} />;
  }
  if (row.type === 'run') return <RunRow changes={row.changes} isUnfolded={row.isUnfolded} />;
  return <ChangeRow {...row.change} />;
}

function iconOf({ verdict, sha256 }: Version): LucideIcon {
  if (sha256 === null) return FileMinus;
  if (verdict === 'first') return FilePlus;
  if (verdict === 'own') return Undo2;
  return verdict === 'git' ? GitBranch : Pencil;
}

function ChangeRow({ version, file, incident }: Change): ReactNode {
  const isLoss = incident?.level === 'alert';
  const tone = isLoss ? 'loss' : 'muted';
  const origin = incident ? KIND_NAMES[incident.kind] : originOf(version);
  const mark = sourceMark(version);
  return (
    <RowContent
      icon={createElement(incident ? CircleAlert : iconOf(version), { className: tone })}
      project={file.project?.name}
      title={file.name}
      figure={<LineCounts added={version.added} removed={version.removed} isLoss={isLoss} />}
      time={clockTime(version.at)}
    >
      {mark && <span>{mark} · </span>}
      <bdi className={tone}>{origin ?? (version.gist || 'Edited')}</bdi>
      {version.author && <bdi> · {byline(version.author)}</bdi>}
    </RowContent>
  );
}

function RunRow({ changes, isUnfolded }: { changes: Run; isUnfolded: boolean }): ReactNode {
  const [{ version, incident }] = changes;
  const { title, note } = describeRun(changes);
  const mark = changes.every((change) => change.version.source === version.source) && SOURCE_MARKS[version.source];
  const isLoss = incident?.level === 'alert';
  const tone = isLoss ? 'loss' : 'muted';
  return (
    <RowContent
      icon={isUnfolded ? <ChevronDown className={tone} /> : <ChevronRight className={tone} />}
      title={title}
      figure={<LineCounts {...totalsOf(changes)} isLoss={isLoss} />}
      time={clockTime(version.at)}
    >
      {mark && <span>{mark} · </span>}
      <span className={tone}>{incident ? KIND_NAMES[incident.kind] : note}</span>
    </RowContent>
  );
}

function OperationRow({
  operation,
  changes,
  Icon,
}: {
  operation: OperationSummary;
  changes: Run;
  Icon: LucideIcon;
}): ReactNode {
  return (
    <RowContent
      icon={<Icon className="muted" />}
      title={operation.title}
      figure={
        operation.undone ? <span className="tag">Undone</span> : <LineCounts {...totalsOf(changes)} isLoss={false} />
      }
      time={clockTime(operation.at)}
    >
      <bdi>{filesOf(operation)}</bdi> · by Stillkept
    </RowContent>
  );
}

function totalsOf(changes: Run): { added: number; removed: number } {
  return {
    added: changes.reduce((sum, { version }) => sum + version.added, 0),
    removed: changes.reduce((sum, { version }) => sum + version.removed, 0),
  };
}
