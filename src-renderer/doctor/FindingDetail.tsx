import type { ReactNode } from 'react';
import { CHECK_TITLES, type Finding } from '../../src-shared/api/doctor.ts';
import { PathDetails } from '../detail/FileTools.tsx';
import { Lines, LineText } from '../detail/Lines.tsx';
import { RepairButton } from '../repair/RepairButton.tsx';
import { CheckIcon, NO_PROJECT } from './FindingList.tsx';
import { Relink } from './Relink.tsx';

export function FindingDetail({ finding }: { finding: Finding }): ReactNode {
  const { check, path, project, name, cause, advice, evidence, offers, stranded } = finding;
  return (
    <article className="detail finding">
      <header>
        <p className="eyebrow">
          <CheckIcon check={check} />
          <span className="clip">
            <bdi>{project ?? NO_PROJECT}</bdi> · <bdi>{name}</bdi>
          </span>
        </p>
        <h2>{CHECK_TITLES[check]}</h2>
        <p>{cause}</p>
      </header>
      <section className="stack next-step" aria-label="What to do">
        <p>{advice}</p>
        {stranded && <Relink stranded={stranded} name={project ?? 'the project'} />}
        {offers.length > 0 && (
          <div className="actions">
            {offers.map(({ label, repair }, i) => (
              <RepairButton key={label} look={i === 0 ? 'primary' : 'plain'} repair={repair} label={label} />
            ))}
          </div>
        )}
      </section>
      {evidence && <Lines title={evidence.title} kind="removed" lines={evidence.lines} row={plainRow} />}
      <PathDetails path={path} />
    </article>
  );
}

function plainRow(line: string, index: number): ReactNode {
  return (
    <li key={index}>
      <LineText line={line} />
    </li>
  );
}
