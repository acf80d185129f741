import { use, useId, type ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { VIEW_LABELS } from '../../src-shared/api/view-names.ts';
import { formatNumber } from '../../src-shared/wording/locale.ts';
import { StatusContext } from '../engine/status.ts';
import { showView, useNavigation } from './navigation.ts';
import { Projects } from './Projects.tsx';
import { StatusFooter } from './StatusFooter.tsx';
import { VIEWS, type View } from './views.ts';

export function Sidebar(): ReactNode {
  // The list of projects filters the timeline, and has no work elsewhere.
  const inTimeline = useNavigation((state) => state.view === 'timeline');
  return (
    <aside className="sidebar" aria-label="Sidebar">
      <nav aria-label="Views">
        {VIEWS.map((view) => (
          <ViewButton key={view.name} view={view} />
        ))}
      </nav>
      {inTimeline && <Projects />}
      <StatusFooter />
    </aside>
  );
}

function ViewButton({ view }: { view: View }): ReactNode {
  const isCurrent = useNavigation((state) => state.view === view.name);
  const status = use(StatusContext).value;
  const counted = view.useCount?.() ?? 0;
  const pressing = (status && view.waiting?.(status)) ?? 0;
  const waiting = pressing > 0 ? pressing : counted;
  const badge = useId();
  return (
    <Button
      className="sidebar-item"
      aria-current={isCurrent ? 'page' : undefined}
      aria-describedby={waiting > 0 ? badge : undefined}
      onPress={() => showView(view.name)}
    >
      <view.Icon />
      {VIEW_LABELS[view.name]}
      {waiting > 0 && (
        <span id={badge} className={pressing > 0 ? 'badge' : 'badge is-quiet'} aria-hidden>
          {formatNumber(waiting)}
        </span>
      )}
    </Button>
  );
}
