import type { Incident, IncidentFile } from '../../src-shared/model.ts';
import { describeIncident, type IncidentWording } from '../../src-shared/wording.ts';
import { call } from '../engine/call.ts';
import { useLoaded } from '../engine/useAnswer.ts';

/** Tells whether a lost line is in this text again. */
export function holderOf(text: string | undefined): (line: string) => boolean {
  const present = new Set(text?.split('\n').map((line) => line.trim()));
  return (line) => present.has(line.trim());
}

async function linesBack({ file, lostLines }: IncidentFile): Promise<number> {
  const { text } = await call('text', { version: file.latest });
  return lostLines.filter(holderOf(text)).length;
}

/** An open incident's wording, allowing for the lines that have come back since. */
export function useWording(incident: Incident): IncidentWording {
  const changed = incident.state === 'open' ? incident.files.filter(({ file, after }) => file.latest !== after) : [];
  const { value: back = 0 } = useLoaded(
    `${incident.id} ${changed.map(({ file }) => file.latest).join()}`,
    async () => (await Promise.all(changed.map(linesBack))).reduce((sum, lines) => sum + lines, 0),
    { fixed: true },
  );
  return describeIncident(incident, back);
}
