import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Status } from '../../src-shared/domain/model.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Empty } from '../controls/states.tsx';
import { PathDetails } from '../detail/FileTools.tsx';
import { nameOf } from '../paths.ts';

export function hasProblems({ problems, degraded }: Status): boolean {
  return problems.length > 0 || degraded !== null;
}

export function problemsTitle({ problems }: Status): string {
  return problems.length > 0 ? `${count(problems.length, 'problem')} to look at` : 'Changes are found late';
}

export function Problems({ status }: { status: Status }): ReactNode {
  if (!hasProblems(status)) return <Empty Icon={CircleCheck} title="The problems have cleared" />;
  return (
    <article className="detail">
      <header>
        <h2>{problemsTitle(status)}</h2>
        <p className="muted">Stillkept goes on with everything else.</p>
      </header>
      <ul className="cards">
        {status.degraded && (
          <li>
            <div>Changes are kept late, because {status.degraded}.</div>
          </li>
        )}
        {status.problems.map(({ path, message }) => (
          <li key={path + message}>
            <div>
              <strong dir="auto">{nameOf(path)}</strong>
              <p>{message}</p>
              <PathDetails path={path} />
            </div>
          </li>
        ))}
      </ul>
    </article>
  );
}
