/** What Stillkept says about an incident. Nothing here quotes memory text: it may show on a lock screen. */
import type { Repair } from './api.ts';
import type { Incident, IncidentKind, Rule, Suspect } from './model.ts';
import { count, dayAndMonth, fileTitle, suspectName } from './phrases.ts';

export const KIND_NAMES: Readonly<Record<IncidentKind, string>> = {
  rollback: 'Rolled back',
  'stale-overwrite': 'Overwritten',
  wiped: 'Wiped',
  deleted: 'Deleted',
  trimmed: 'Trimmed',
  'desktop-closed': 'Claude closed',
};

const REASONS: Readonly<Record<Rule, string>> = {
  'earlier-version': 'The file now reads exactly as it did in an earlier version, and what was written since is gone.',
  'older-copy': 'The file now reads exactly like the copy that an older Cowork task holds.',
  'desktop-gone': 'The Claude desktop app was running and has stayed closed, and this computer holds Cowork data.',
};

export type IncidentAction =
  | { readonly type: 'repair'; readonly label: string; readonly repair: Repair }
  | { readonly type: 'open-desktop'; readonly label: string };

export interface IncidentWording {
  readonly title: string;
  /** The cause and the size of the loss, in a sentence or two. */
  readonly summary: string;
  /** Why this verdict was reached. */
  readonly reason: string;
  /** The one primary button. */
  readonly action: IncidentAction | null;
}

export function describeIncident(incident: Incident): IncidentWording {
  const reason = REASONS[incident.rule];
  if (incident.kind === 'desktop-closed') {
    return {
      title: 'The Claude desktop app is closed',
      summary: 'Cowork cannot save memory on this computer until it is open again.',
      reason,
      action: { type: 'open-desktop', label: 'Open Claude' },
    };
  }
  return {
    title: lossTitle(incident),
    summary: [blame(incident.suspects), lossSize(incident)].filter(Boolean).join(' '),
    reason,
    action: { type: 'repair', label: 'Put it back', repair: { kind: 'revert', incident: incident.id } },
  };
}

function lossTitle({ files, details, at }: Incident): string {
  const [first] = files;
  const subject = first && files.length === 1 ? fileTitle(first.file) : count(files.length, 'memory file');
  const day = details.backTo && dayAndMonth(details.backTo);
  return `${subject} went back to ${day && day !== dayAndMonth(at) ? day : 'older text'}`;
}

function blame(suspects: readonly Suspect[]): string {
  const [first] = suspects;
  if (!first) return '';
  if (first.certainty === 'known') return `Written by ${suspectName(first)}.`;
  if (first.certainty === 'likely') return `Probably when ${suspectName(first)} ran.`;
  return suspects.length > 1
    ? `One of ${suspects.length} old tasks did it, perhaps ${suspectName(first)}.`
    : `Perhaps when ${suspectName(first)} ran.`;
}

function lossSize({ files }: Incident): string {
  const lost = files.reduce((sum, file) => sum + file.lostLines.length, 0);
  const returned = files.reduce((sum, file) => sum + file.returnedLines.length, 0);
  if (lost) return `${count(lost, 'line was', 'lines were')} lost.`;
  return returned ? `${count(returned, 'removed line')} came back.` : '';
}
