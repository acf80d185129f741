import type { Problem } from '../../src-shared/domain/model.ts';
import type { KnownLocations } from '../claude/known-locations.ts';
import type { KnownSessions } from '../claude/known-sessions.ts';
import type { LocationTracker } from '../claude/location-tracker.ts';
import type { History } from '../history/history.ts';
import type { HistoryView } from '../history/view.ts';
import type { Machine } from '../system/machine.ts';

/** What a planner or a check may look at. None of it can be changed, so a preview changes nothing. */
export interface RepairContext {
  readonly history: HistoryView;
  readonly machine: Machine;
  readonly locations: KnownLocations;
  readonly sessions: KnownSessions;
}

/** What carrying out a plan needs besides. */
export interface OperationContext extends RepairContext {
  readonly history: History;
  readonly locations: KnownLocations & Pick<LocationTracker, 'addFolder' | 'learn'>;
  reportProblems(problems: readonly Problem[]): void;
}
