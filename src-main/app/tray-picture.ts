/** What the tray shows in a given situation, as plain data. */
import { NOT_STORING } from '../../src-shared/api/views.ts';
import type { TimelineEntry } from '../../src-shared/api/views.ts';
import type { Incident, IncidentKind, Status } from '../../src-shared/domain/model.ts';
import { needsAttention, RECOVER_ALL, recoverableAlerts } from '../../src-shared/domain/open-alerts.ts';
import { describePause, PAUSE_SPANS } from '../../src-shared/domain/pause.ts';
import type { PauseSpan } from '../../src-shared/domain/pause.ts';
import { alertsTitle, describeIncident, describeStaleTasks } from '../../src-shared/wording/incidents.ts';
import { clockTime, count, dayAndMonth, fileTitle } from '../../src-shared/wording/phrases.ts';
import { incidentButton, OPEN_DESKTOP, showIncident } from './command.ts';
import type { Button, Command } from './command.ts';
import type { Running, Situation } from './overview.ts';

const MOST_ALERTS = 4;
/** Drawn from the status, which knows that the desktop app is closed before an incident does. */
const DESKTOP_ABSENT: ReadonlySet<IncidentKind> = new Set(['desktop-closed', 'desktop-not-started']);
const SHOW_WINDOW: Command = { type: 'show' };

export type TrayState = 'watching' | 'attention' | 'desktop-closed' | 'not-watching';

export interface TrayItem {
  readonly label: string;
  /** Without one or a submenu, the item is a caption. */
  readonly command?: Command;
  readonly submenu?: readonly TrayItem[];
}

export interface TrayPicture {
  readonly state: TrayState;
  readonly headline: string;
  /** The menu below the headline; a line is drawn between sections. */
  readonly sections: readonly (readonly TrayItem[])[];
}

const ALWAYS: readonly TrayItem[] = [
  { label: 'Open timeline', command: { type: 'show', to: { view: 'timeline' } } },
  { label: 'Quit Stillkept', command: { type: 'quit' } },
];

/** The window shows what would change, and asks. */
const BRING_EVERYTHING_BACK: TrayItem = {
  label: `${RECOVER_ALL}…`,
  command: { type: 'show', to: { view: 'alerts', repair: true } },
};

const PAUSE: TrayItem = {
  label: 'Pause notifications',
  submenu: Object.entries(PAUSE_SPANS).map(([span, label]) => ({
    label,
    command: { type: 'pause', span: span as PauseSpan },
  })),
};
const RESUME: TrayItem = { label: 'Resume', command: { type: 'pause', span: null } };

export function trayPicture(situation: Situation, undoOffer: Button | null): TrayPicture {
  switch (situation.engine) {
    case 'starting':
      return { state: 'not-watching', headline: 'Starting…', sections: [ALWAYS] };
    case 'stopped': {
      const cause = { label: situation.cause, command: SHOW_WINDOW };
      return { state: 'not-watching', headline: 'Not watching', sections: [[cause], ALWAYS] };
    }
    case 'running':
      return whileRunning(situation, undoOffer);
  }
}

function whileRunning({ status, incidents, latest }: Running, undoOffer: Button | null): TrayPicture {
  const alerts = incidents.filter((incident) => needsAttention(incident) && !DESKTOP_ABSENT.has(incident.kind));
  const sections = [
    whilePaused(status),
    troubles(status),
    recoverableAlerts(alerts).length > 1 ? [BRING_EVERYTHING_BACK] : [],
    ...alertSections(alerts),
    isDesktopMissed(status) ? [{ label: 'Cowork cannot save memory while Claude is closed' }, OPEN_DESKTOP] : [],
    staleTaskNotices(status),
    undoOffer ? [undoOffer] : [],
    latestChanges(latest),
    status.pausedUntil ? [] : [PAUSE],
    ALWAYS,
  ];
  return { ...summarise(status, alerts.length > 0), sections: sections.filter((section) => section.length > 0) };
}

function whilePaused({ pausedUntil, degraded }: Status): TrayItem[] {
  if (!pausedUntil) return [];
  return degraded === NOT_STORING ? [RESUME] : [{ label: 'Versions are still kept' }, RESUME];
}

function isDesktopMissed(status: Status): boolean {
  return status.desktop === 'closed' && status.usesCowork;
}

function summarise(status: Status, isAlerting: boolean): Pick<TrayPicture, 'state' | 'headline'> {
  if (!status.watching) return { state: 'not-watching', headline: 'Not watching' };
  if (status.degraded === NOT_STORING) return { state: 'not-watching', headline: 'Changes are not being kept' };
  if (status.pausedUntil) return { state: 'not-watching', headline: describePause(status.pausedUntil) };
  // Before the count of files: when every file was deleted, the alert is the news.
  if (isAlerting) return { state: 'attention', headline: alertsTitle(status) };
  if (status.files === 0) return { state: 'not-watching', headline: 'No Claude memory found on this computer' };
  const headline = `Watching ${count(status.files, 'file')}`;
  return isDesktopMissed(status)
    ? { state: 'desktop-closed', headline: `${headline}; Claude is closed` }
    : { state: 'watching', headline };
}

function troubles({ problems, degraded }: Status): TrayItem[] {
  const labels = [
    problems.length > 0 && `${count(problems.length, 'problem')} to look at`,
    degraded !== null && (degraded === NOT_STORING ? 'The history cannot be written' : 'Changes are being found late'),
  ];
  return labels.filter((label) => label !== false).map((label) => ({ label, command: SHOW_WINDOW }));
}

function staleTaskNotices({ staleTasks }: Status): TrayItem[] {
  return staleTasks.map((stale) => ({
    label: describeStaleTasks(stale).title,
    command: { type: 'show', to: { view: 'tasks' } },
  }));
}

function alertSections(alerts: readonly Incident[]): TrayItem[][] {
  const sections = alerts.slice(0, MOST_ALERTS).map((incident): TrayItem[] => {
    const title = { label: describeIncident(incident).title, command: showIncident(incident.id) };
    const button = incidentButton(incident);
    return button ? [title, button] : [title];
  });
  const more = alerts.length - MOST_ALERTS;
  if (more > 0)
    sections.push([{ label: count(more, 'more alert'), command: { type: 'show', to: { view: 'alerts' } } }]);
  return sections;
}

function latestChanges(entries: readonly TimelineEntry[]): TrayItem[] {
  const changes = entries
    .filter((entry) => entry.type === 'version')
    .map(({ version, file }): TrayItem => ({
      label: `${fileTitle(file)} – ${dayAndMonth(version.at)}, ${clockTime(version.at)}`,
      command: { type: 'show', to: { view: 'timeline', version: version.id } },
    }));
  return changes.length > 0 ? [{ label: 'Latest changes' }, ...changes] : [];
}
