import { Bell, BookOpen, HeartPulse, History, ListChecks, Settings, type LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { Status } from '../../src-shared/model.ts';
import { AlertsView } from '../alerts/AlertsView.tsx';
import { DoctorView } from '../doctor/DoctorView.tsx';
import { MemoryView } from '../memory/MemoryView.tsx';
import { SettingsView } from '../settings/SettingsView.tsx';
import { TasksView } from '../tasks/TasksView.tsx';
import { TimelineView } from '../timeline/TimelineView.tsx';

export type ViewName = 'timeline' | 'alerts' | 'memory' | 'doctor' | 'tasks' | 'settings';

export interface View {
  readonly name: ViewName;
  readonly label: string;
  readonly Icon: LucideIcon;
  readonly Panes: ComponentType;
  /** How many things wait for the user there. */
  readonly waiting?: (status: Status) => number;
}

export const VIEWS: readonly View[] = [
  { name: 'timeline', label: 'Timeline', Icon: History, Panes: TimelineView },
  { name: 'alerts', label: 'Alerts', Icon: Bell, Panes: AlertsView, waiting: (status) => status.openIncidents },
  { name: 'memory', label: 'Memory', Icon: BookOpen, Panes: MemoryView },
  { name: 'doctor', label: 'Check-up', Icon: HeartPulse, Panes: DoctorView },
  { name: 'tasks', label: 'Cowork tasks', Icon: ListChecks, Panes: TasksView },
  { name: 'settings', label: 'Settings', Icon: Settings, Panes: SettingsView },
];
