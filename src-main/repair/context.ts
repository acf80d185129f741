import type { Problem } from '../../src-shared/domain/model.ts';
import type { KnownSessions } from '../claude/known-sessions.ts';
import type { LocationTracker } from '../claude/location-tracker.ts';
import type { History } from '../history/history.ts';
import type { Machine } from '../system/machine.ts';

export interface RepairContext {
  readonly history: History;
  readonly machine: Machine;
  readonly locations: LocationTracker;
  readonly sessions: KnownSessions;
  reportMishaps(problems: readonly Problem[]): void;
}
