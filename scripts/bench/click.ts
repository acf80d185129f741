/** From a click on the notification, with no window open, to the lost lines on the screen. */
import { setTimeout as sleep } from 'node:timers/promises';
import { waitUntil } from '../harness/processes.ts';
import type { Bench, Row } from './bench.ts';
import { median, ms, sample, times } from './figures.ts';
import { Program } from './program.ts';

const CLICKS = 5;
const PAUSE_MS = 700;

export async function click(bench: Bench): Promise<Row[]> {
  const [home, screen] = [await bench.heavyHome(), await bench.screen()];
  const timeClicks = async (app: Program, provoke?: () => Promise<void>): Promise<number> => {
    const timings = await sample(CLICKS, async () => {
      await provoke?.();
      await waitUntil('a notification shows', async () => (await screen.notificationsShown()) > 0);
      await sleep(PAUSE_MS);
      const answers = Promise.all([app.next('painted'), app.next('closed')]);
      await screen.clickNotification();
      return Number((await answers)[0].ms);
    });
    await app.stop();
    await screen.clearNotifications();
    return median(timings);
  };
  const rollBack = async (): Promise<void> => {
    home.teach();
    await sleep(PAUSE_MS);
    await screen.clearNotifications();
    home.oldTask.writeBack();
  };

  const ours = await bench.withClaudeOpen(home, async () =>
    timeClicks(
      await Program.app('stillkept', { ...bench.envOf(home), BENCH_SELECTOR: '[data-kind=lost] li' }),
      rollBack,
    ),
  );
  home.teach();
  const empty = await timeClicks(
    await Program.app('bare', { ...bench.envOf(home), BENCH_SELECTOR: 'body', BENCH_NOTIFY: '1' }),
  );
  return [
    {
      what: 'Notification click to painted diff',
      target: 'at most 1.5 times',
      figure: `${ms(ours)}, ${times(ours / empty)}`,
      baseline: `an empty window: ${ms(empty)}`,
      met: ours <= 1.5 * empty,
    },
  ];
}
