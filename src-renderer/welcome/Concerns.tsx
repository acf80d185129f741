import { ChevronRight, CircleCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { Status } from '../../src-shared/domain/model.ts';
import { concernsOf, type Concern } from '../../src-shared/wording/first-scan.ts';
import { showAlerts } from '../alerts/store.ts';
import { Loaded } from '../controls/states.tsx';
import { showFinding } from '../doctor/store.ts';
import { call } from '../engine/call.ts';
import { useAnswer, useLoaded } from '../engine/useAnswer.ts';
import { showTasks } from '../tasks/store.ts';

function goTo(to: Concern['to']): void {
  if (to.view === 'doctor') showFinding(to.finding);
  else if (to.view === 'tasks') showTasks(to.file);
  else showAlerts(to.view === 'problems' ? 'problems' : undefined);
}

/** Without `mayBeWell`, an empty list is no reason to say that nothing is wrong. */
export function Concerns({ status, mayBeWell }: { status: Status; mayBeWell: boolean }): ReactNode {
  const accounts = useAnswer('tasks', {}).value ?? [];
  // The check-up is too much work to repeat at every change, and an alert must not wait behind it.
  const answer = useLoaded(`doctor-${status.files}`, () => call('doctor', {}), { fixed: true });
  return (
    <Loaded answer={answer}>
      {(findings) => {
        const concerns = concernsOf(status, accounts, findings);
        return concerns.length > 0 ? <ConcernList concerns={concerns} /> : mayBeWell && status.files > 0 && <AllWell />;
      }}
    </Loaded>
  );
}

function ConcernList({ concerns }: { concerns: readonly Concern[] }): ReactNode {
  return (
    <section aria-label="Worth a look">
      <h2>Worth a look</h2>
      <div className="welcome-concerns">
        {concerns.map(({ title, detail, to }) => (
          <Button key={title + JSON.stringify(to)} onPress={() => goTo(to)}>
            <TriangleAlert className="caution" />
            <span>
              {title}
              <bdi className="muted">{detail}</bdi>
            </span>
            <ChevronRight className="muted" />
          </Button>
        ))}
      </div>
    </section>
  );
}

function AllWell(): ReactNode {
  return (
    <section className="welcome-fact" aria-label="Check-up">
      <CircleCheck className="gain" />
      <h2>Nothing is wrong</h2>
      <p className="muted">The check-up found nothing to mend.</p>
    </section>
  );
}
