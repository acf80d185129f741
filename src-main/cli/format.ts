/** Text for a terminal. */
import type { WatchEvent } from '../../src-shared/api/methods.ts';
import type { Outcome, SearchHit } from '../../src-shared/api/views.ts';
import type { Incident, Version } from '../../src-shared/domain/model.ts';
import { describeIncident } from '../../src-shared/wording/incidents.ts';
import { count, suspectName } from '../../src-shared/wording/phrases.ts';
import type { Answer } from './command.ts';

const QUOTED_LINES = 10;
const LISTED_FILES = 20;

export function when(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

export function some(lines: readonly string[], most: number, indent: string): string[] {
  const rest = lines.length - most;
  return [...lines.slice(0, most), ...(rest > 0 ? [`and ${rest} more`] : [])].map((line) => indent + line);
}

function verdictRemark(verdict: Version['verdict']): string | null {
  if (verdict === 'edit' || verdict === 'deleted') return null;
  return verdict === 'own' ? 'by Stillkept' : verdict;
}

export function versionLine({ id, at, path, sha256, added, removed, verdict, author, redacted }: Version): string {
  const change = sha256 === null ? 'deleted' : `+${added} −${removed}`;
  const remarks = [verdictRemark(verdict), redacted && 'text forgotten', author && `by ${suspectName(author)}`]
    .filter(Boolean)
    .join(', ');
  return `${String(id).padStart(6)}  ${when(at)}  ${change.padEnd(9)} ${path}${remarks && `  (${remarks})`}`;
}

export function incidentLines(incident: Incident): string[] {
  const { title, summary, action } = describeIncident(incident);
  const heading = `${incident.level === 'alert' ? 'Alert' : 'Notice'} ${incident.id}: ${title}`;
  if (incident.state !== 'open') return [`${heading} (${incident.state})`];
  const files = incident.files
    .slice(0, LISTED_FILES)
    .flatMap(({ path, before, after, lostLines, returnedLines }) => [
      `  ${path} (versions ${before} to ${after})`,
      ...some(lostLines, QUOTED_LINES, '    lost: '),
      ...some(returnedLines, QUOTED_LINES, '    back: '),
    ]);
  const repair = action?.type === 'repair' ? [`  To repair it: stillkept recover ${incident.id}`] : [];
  if (incident.kind === 'secret') repair.push('  Take it out of the file, then: stillkept forget --text -');
  return [heading, `  ${when(incident.at)}. ${summary}`, ...files, ...repair];
}

export function hitLines({ path, line, version, arrived, left }: SearchHit): string[] {
  const span = left ? `${when(arrived.at)} to ${when(left.at)}` : `there since ${when(arrived.at)}`;
  return [line, `  ${path} (version ${version}, ${span})`];
}

export function eventLines(event: WatchEvent): string[] {
  switch (event.event) {
    case 'ready':
      return event.files
        ? [`Watching ${count(event.files, 'memory file')}. Press Ctrl+C to stop.`]
        : ['No Claude memory was found yet; waiting for some. “stillkept status” shows where it was looked for.'];
    case 'version':
      return [`${event.sha256 === null ? 'Deleted' : 'Kept'} ${event.path} (version ${event.id})`];
    case 'desktop':
      return event.state === 'unknown' ? [] : [`The Claude desktop app is ${event.state}.`];
    case 'incident':
      return incidentLines(event);
  }
}

export function outcomeAnswer(outcome: Outcome): Answer {
  const { operation, paths, notes } = outcome;
  if (operation === null) return { json: outcome, text: ['Nothing needed to change.', ...notes] };
  const written = [`Changed ${count(paths.length, 'file')}:`, ...some(paths, LISTED_FILES, '  ')];
  return { json: outcome, text: [...written, ...notes, `To take this back: stillkept undo ${operation}`] };
}
