/** `stillkept watch`: the same two threads as the tray app, printing their events. */
import { EngineHost } from '../engine/index.ts';
import { eventLines } from './format.ts';
import { onEnd, printJson, printLines, warn } from './terminal.ts';

/** Resolves to the exit status. */
export function watch(json: boolean): Promise<number> {
  const { promise, resolve } = Promise.withResolvers<number>();
  let ready = false;
  const host = new EngineHost({
    retryWhenRefused: false,
    exactText: true,
    onEvent: (event) => {
      if (event.event === 'changed') return;
      if (event.event === 'degraded') {
        const news = event.cause ? `Degraded: changes are kept late, because ${event.cause}.` : 'No longer degraded.';
        return warn(news);
      }
      if (event.event === 'stopped') {
        warn(`${event.cause}${event.final ? '' : ' Starting it again.'}`);
        if (event.final) resolve(1);
        return;
      }
      ready ||= event.event === 'ready';
      if (json) printJson(event);
      // A person needs no line for each of the thousands of files that a first scan may find.
      else if (ready || event.event !== 'version') printLines(eventLines(event));
    },
  });
  onEnd(() => void host.stop().then(() => resolve(0)));
  return promise;
}
