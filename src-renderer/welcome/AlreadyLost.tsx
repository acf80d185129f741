import type { ReactNode } from 'react';
import type { Incident } from '../../src-shared/domain/model.ts';
import { describeIncident } from '../../src-shared/wording/incidents.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { showAlerts } from '../alerts/store.ts';
import { Button } from '../controls/Button.tsx';
import { startRepair, useRepair } from '../repair/flow.ts';

const MOST_SHOWN = 3;

export function AlreadyLost({ incidents }: { incidents: readonly Incident[] }): ReactNode {
  if (incidents.length === 0) return null;
  const more = incidents.length - MOST_SHOWN;
  return (
    <section aria-label="Already lost">
      <h2>Already lost</h2>
      <p className="muted">Stillkept was not watching then, but found the text in Claude’s records.</p>
      <ul className="cards already-lost">
        {incidents.slice(0, MOST_SHOWN).map((incident) => (
          <LostCard key={incident.id} incident={incident} />
        ))}
      </ul>
      {more > 0 && (
        <div className="actions">
          <Button onPress={() => showAlerts()}>See {count(more, 'other')} in Alerts</Button>
        </div>
      )}
    </section>
  );
}

function LostCard({ incident }: { incident: Incident }): ReactNode {
  const busy = useRepair((state) => state.busy);
  const { title, summary, action } = describeIncident(incident);
  return (
    <li>
      <div>
        <p dir="auto">{title}</p>
        <p className="muted">{summary}</p>
      </div>
      <Button look="quiet" onPress={() => showAlerts(incident.id)}>
        Look
      </Button>
      {action?.type === 'repair' && (
        <Button isBusy={busy} onPress={() => startRepair(action.repair, action.label)}>
          {action.label}
        </Button>
      )}
    </li>
  );
}
