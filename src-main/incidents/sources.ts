import type { KnownLocations } from '../claude/known-locations.ts';
import type { KnownSessions } from '../claude/known-sessions.ts';
import type { History } from '../history/history.ts';
import type { Machine } from '../system/machine.ts';

/** Where evidence comes from. */
export interface Sources {
  readonly history: History;
  readonly machine: Machine;
  readonly locations: KnownLocations;
  readonly sessions: KnownSessions;
}
