import { Bell, BookOpen, HeartPulse, History, Inbox, ListChecks, Settings, type LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { ViewName } from '../../src-shared/api/view-names.ts';
import type { Status } from '../../src-shared/domain/model.ts';
import { AlertsView } from '../alerts/AlertsView.tsx';
import { useCheckUpCount } from '../doctor/count.ts';
import { DoctorView } from '../doctor/DoctorView.tsx';
import { MemoryView } from '../memory/MemoryView.tsx';
import { useArrivedCount } from '../moving/store.ts';
import { ReviewView } from '../review/ReviewView.tsx';
import { useReviewCount } from '../review/store.ts';
import { SettingsView } from '../settings/SettingsView.tsx';
import { TasksView } from '../tasks/TasksView.tsx';
import { TimelineView } from '../timeline/TimelineView.tsx';

export interface View {
  readonly name: ViewName;

  readonly Icon: LucideIcon;
  readonly Panes: ComponentType;
  /** How many things wait for the user there. */
  readonly waiting?: (status: Status) => number;
  /** What is less pressing. It is shown more quietly, and only while nothing else waits. */
  readonly useCount?: () => number;
}

export const VIEWS: readonly View[] = [
  { name: 'timeline', Icon: History, Panes: TimelineView },
  { name: 'alerts', Icon: Bell, Panes: AlertsView, waiting: (status) => status.alerts, useCount: useArrivedCount },
  { name: 'review', Icon: Inbox, Panes: ReviewView, useCount: useReviewCount },
  { name: 'memory', Icon: BookOpen, Panes: MemoryView },
  { name: 'doctor', Icon: HeartPulse, Panes: DoctorView, useCount: useCheckUpCount },
  { name: 'tasks', Icon: ListChecks, Panes: TasksView },
  { name: 'settings', Icon: Settings, Panes: SettingsView },
];
