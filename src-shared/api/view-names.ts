/** The window's views, in the order of the sidebar and the View menu. */
export const VIEW_NAMES = ['timeline', 'alerts', 'review', 'memory', 'doctor', 'tasks', 'settings'] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

export const VIEW_LABELS: Readonly<Record<ViewName, string>> = {
  timeline: 'Timeline',
  alerts: 'Alerts',
  review: 'Review',
  memory: 'Memory',
  doctor: 'Check-up',
  tasks: 'Cowork tasks',
  settings: 'Settings',
};

/** The key that opens a view, together with Cmd or Ctrl. */
export function shortcutKey(view: ViewName): string {
  return view === 'settings' ? ',' : String(VIEW_NAMES.indexOf(view) + 1);
}
