/** Text for a terminal. */
import type { WatchEvent } from '../../src-shared/api/methods.ts';
import type { Outcome } from '../../src-shared/api/views.ts';
import type { Incident, IncidentFile } from '../../src-shared/domain/model.ts';
import { describeIncident } from '../../src-shared/wording/incidents.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import type { Answer } from './command.ts';
import { shortPath, styled } from './terminal.ts';
import type { Line, Style } from './terminal.ts';

export const WIDEST_TIME = 'Dec 25, 2026, 12:43 PM'.length;
const QUOTED_LINES = 10;
const LISTED_FILES = 20;
const LONGEST_QUOTE = 240;
const DIFF_HEADER_LINES = 2;
const DIFF_STYLES: Readonly<Record<string, Style>> = { '+': 'green', '-': 'red', '@': 'cyan' };

let systemLocale: string | undefined;

/** Always English, with the month as a word, so that `--since` and `--at` take it back. */
export function when(time: string | number, timeStyle: 'short' | 'long' = 'short'): string {
  systemLocale ??= new Intl.DateTimeFormat().resolvedOptions().locale;
  return new Date(time).toLocaleString(systemLocale === 'en-US' ? 'en-US' : 'en-GB', {
    dateStyle: 'medium',
    timeStyle,
  });
}

/** The part of a long line that surrounds a position. */
export function excerpt(line: string, around = 0, length = LONGEST_QUOTE): string {
  if (line.length <= length) return line;
  const start = Math.max(0, Math.min(around - Math.floor(length / 3), line.length - length));
  const end = start + length;
  // A cut may fall between the two halves of a character.
  const part = line.slice(start, end).replace(/\p{Surrogate}/gu, '');
  return `${start > 0 ? '…' : ''}${part}${end < line.length ? '…' : ''}`;
}

export function some(lines: readonly string[], most: number, indent: string): string[] {
  const rest = lines.length - most;
  return [...lines.slice(0, most), ...(rest > 0 ? [`and ${rest} more`] : [])].map((line) => indent + line);
}

function quoted(lines: readonly string[], label: string, style: Style): Line[] {
  const excerpts = lines.map((line) => excerpt(line));
  return some(excerpts, QUOTED_LINES, `    ${label}: `).map((line) => [styled(style, line)]);
}

function fileWithVersions({ path, before, after }: IncidentFile): string {
  return `${shortPath(path)} (versions ${before} to ${after})`;
}

export function incidentLines(incident: Incident): Line[] {
  const { title, summary, action } = describeIncident(incident);
  const heading = `${incident.level === 'alert' ? 'Alert' : 'Notice'} ${incident.id}: ${title}`;
  if (incident.state !== 'open') return [`${heading} (${incident.state})`];
  const files = incident.files
    .slice(0, LISTED_FILES)
    .flatMap((file) => [
      `  ${fileWithVersions(file)}`,
      ...quoted(file.lostLines, 'lost', 'red'),
      ...quoted(file.returnedLines, 'back', 'yellow'),
    ]);
  const repair = action?.type === 'repair' ? [`  To repair it: stillkept recover ${incident.id}`] : [];
  if (incident.kind === 'secret') repair.push('  Take it out of the file, then: stillkept forget --text -');
  return [[styled('bold', heading)], `  ${when(incident.at)}. ${summary}`, ...files, ...repair];
}

/** In a list of old incidents, a closed one also says when it was, and which versions to compare. */
export function listedIncidentLines(incident: Incident): Line[] {
  if (incident.state === 'open') return incidentLines(incident);
  const files = incident.files.map(fileWithVersions);
  return [...incidentLines(incident), `  ${when(incident.at)}`, ...some(files, LISTED_FILES, '  ')];
}

export function diffLines(patch: string): Line[] {
  return patch
    .replace(/\n$/, '')
    .split('\n')
    .map((line, index) => {
      const style = index < DIFF_HEADER_LINES ? 'bold' : DIFF_STYLES[line.charAt(0)];
      return style ? [styled(style, line)] : line;
    });
}

export function eventLines(event: WatchEvent): Line[] {
  switch (event.event) {
    case 'ready':
      return event.files
        ? [`Watching ${count(event.files, 'memory file')}. Press Ctrl+C to stop.`]
        : ['No Claude memory was found yet; waiting for some. “stillkept status” shows where it was looked for.'];
    case 'version':
      return [`${event.sha256 === null ? 'Deleted' : 'Kept'} ${shortPath(event.path)} (version ${event.id})`];
    case 'desktop':
      return event.state === 'unknown' ? [] : [`The Claude desktop app is ${event.state}.`];
    case 'incident':
      return incidentLines(event);
  }
}

export function outcomeAnswer(outcome: Outcome): Answer {
  const { operation, paths, notes } = outcome;
  if (operation === null) return { json: outcome, text: ['Nothing needed to change.', ...notes] };
  const written = [
    `Changed ${count(paths.length, 'file')}:`,
    ...some(
      paths.map((file) => shortPath(file)),
      LISTED_FILES,
      '  ',
    ),
  ];
  return { json: outcome, text: [...written, ...notes, `To take this back: stillkept undo ${operation}`] };
}
