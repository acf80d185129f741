/** `stillkept events`: what `watch` would print, beside whichever Stillkept is watching. */
import { followEvents } from '../engine/index.ts';
import { thisMachine } from '../system/machine.ts';
import { eventLines } from './format.ts';
import { onEnd, printJson, printLines, warn } from './terminal.ts';

/** Resolves to the exit status. */
export async function events(json: boolean): Promise<number> {
  const ending = new AbortController();
  onEnd(() => ending.abort());
  for await (const event of await followEvents(thisMachine(), warn, ending.signal)) {
    if (json) printJson(event);
    else printLines(event.event === 'ready' ? ['Following events. Press Ctrl+C to stop.'] : eventLines(event));
  }
  return 0;
}
