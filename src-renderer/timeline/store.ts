import { create } from 'zustand';
import type { Filter } from '../../src-shared/api/methods.ts';
import type { DayActivity } from '../../src-shared/api/views.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { showView } from '../shell/navigation.ts';

interface TimelineState {
  readonly filter: Filter;
  /** The day that the list starts at; null for now. */
  readonly start: DayActivity | null;
  /** A version's id, or the key of a run or a gap. */
  readonly selected: Id | string | null;
  /** The keys of the runs that the user has opened. */
  readonly unfolded: ReadonlySet<string>;
}

export const useTimeline = create<TimelineState>(() => ({
  filter: {},
  start: null,
  selected: null,
  unfolded: new Set(),
}));

export function showTimeline(filter: Filter, version?: Id): void {
  useTimeline.setState({ filter, start: null, selected: version ?? null });
  showView('timeline');
}

export function startAt(start: DayActivity | null): void {
  useTimeline.setState({ start, selected: null });
}

export function selectRow(selected: Id | string): void {
  useTimeline.setState({ selected });
}

export function setUnfolded(run: string, isUnfolded: boolean): void {
  const unfolded = new Set(useTimeline.getState().unfolded);
  if (isUnfolded) unfolded.add(run);
  else unfolded.delete(run);
  useTimeline.setState({ unfolded });
}
