import { useState, type ReactNode } from 'react';
import type { Finding, Offer } from '../../src-shared/api/doctor.ts';
import {
  adviceFor,
  offerForAll,
  sharedCause,
  whereFound,
  type FindingGroup,
} from '../../src-shared/domain/finding-groups.ts';
import { Button } from '../controls/Button.tsx';
import { PathDetails } from '../detail/FileTools.tsx';
import { Lines, LineText } from '../detail/Lines.tsx';
import { RepairButton } from '../repair/RepairButton.tsx';
import { CheckIcon } from './FindingList.tsx';
import { Relink } from './Relink.tsx';

const PAGE = 50;

export function FindingDetail({ group }: { group: FindingGroup }): ReactNode {
  const { check, title, findings } = group;
  const only = findings.length === 1 ? findings[0] : null;
  const cause = sharedCause(findings);
  const forAll = offerForAll(group);
  return (
    <article className="detail finding">
      <header>
        <p className="eyebrow">
          <CheckIcon check={check} />
          <bdi className="clip">{whereFound(group)}</bdi>
        </p>
        <h2>{title}</h2>
        {cause && <p>{cause}</p>}
      </header>
      <section className="stack next-step" aria-label="What to do">
        {adviceFor(findings).map((advice) => (
          <p key={advice}>{advice}</p>
        ))}
        {only && <Repairs finding={only} isPrimary />}
        {forAll && <Offers offers={[forAll]} isPrimary />}
      </section>
      {only ? (
        <>
          <Evidence finding={only} />
          <PathDetails path={only.path} />
        </>
      ) : (
        <Members findings={findings} withCause={!cause} />
      )}
    </article>
  );
}

function Members({ findings, withCause }: { findings: readonly Finding[]; withCause: boolean }): ReactNode {
  const [shown, setShown] = useState(PAGE);
  const byProject = Map.groupBy(findings.slice(0, shown), ({ project }) => project ?? 'Outside any project');
  return (
    <>
      {[...byProject].map(([project, members]) => (
        <section key={project}>
          <h3 className="label" dir="auto">
            {project}
          </h3>
          <ul className="finding-members" aria-label={`In ${project}`}>
            {members.map((finding) => (
              <li key={finding.path}>
                <strong dir="auto" title={finding.path}>
                  {finding.name}
                </strong>
                {withCause && <p>{finding.cause}</p>}
                <Evidence finding={finding} />
                <Repairs finding={finding} isPrimary={false} />
              </li>
            ))}
          </ul>
        </section>
      ))}
      {findings.length > shown && <Button onPress={() => setShown(shown + PAGE)}>Show more</Button>}
    </>
  );
}

function Repairs({ finding, isPrimary }: { finding: Finding; isPrimary: boolean }): ReactNode {
  const { stranded, project, offers } = finding;
  if (stranded) return <Relink stranded={stranded} name={project ?? 'the project'} isPrimary={isPrimary} />;
  return offers.length > 0 && <Offers offers={offers} isPrimary={isPrimary} />;
}

function Offers({ offers, isPrimary }: { offers: readonly Offer[]; isPrimary: boolean }): ReactNode {
  return (
    <div className="actions">
      {offers.map(({ label, repair }, i) => (
        <RepairButton key={label} look={isPrimary && i === 0 ? 'primary' : 'plain'} repair={repair} label={label} />
      ))}
    </div>
  );
}

function Evidence({ finding: { evidence } }: { finding: Finding }): ReactNode {
  return evidence && <Lines title={evidence.title} kind="removed" lines={evidence.lines} row={plainRow} />;
}

function plainRow(line: string, index: number): ReactNode {
  return (
    <li key={index}>
      <LineText line={line} />
    </li>
  );
}
