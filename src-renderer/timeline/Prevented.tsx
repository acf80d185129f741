import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { clockTime, count, fileTitle, suspectName } from '../../src-shared/wording/phrases.ts';
import { Suspects } from '../alerts/Suspects.tsx';
import { RowContent } from '../controls/panes.tsx';
import { dayAndTime } from '../dates.ts';
import type { PreventedLoss } from './rows.ts';

export function PreventedRow({ loss: { file, lines, author, at } }: { loss: PreventedLoss }): ReactNode {
  return (
    <RowContent
      icon={<ShieldCheck className="muted" />}
      project={file.project?.name}
      title={file.name}
      figure={<span className="tag">{count(lines, 'line')} kept</span>}
      time={clockTime(at)}
    >
      Loss prevented · <bdi>{suspectName(author)}</bdi>
    </RowContent>
  );
}

export function PreventedDetail({ loss: { file, lines, author, at } }: { loss: PreventedLoss }): ReactNode {
  return (
    <article className="detail">
      <header>
        <p className="eyebrow">Loss prevented · {dayAndTime(at)}</p>
        <h2 dir="auto">{fileTitle(file)}</h2>
        <p className="muted">
          A session was about to drop {count(lines, 'line')} that it had never seen. Stillkept stopped that write and
          told Claude to read the file again. There is nothing for you to do.
        </p>
      </header>
      <Suspects suspects={[author]} />
    </article>
  );
}
