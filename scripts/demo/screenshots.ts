/** `npm run screenshots`: the pictures in docs/images, taken of the real app on the demo's homes. */
import path from 'node:path';
import type { Locator, Page } from 'playwright';
import { packageFolder } from '../../bin/runtime.js';
import { App } from '../harness/app.ts';
import { Screen } from '../harness/screen.ts';
import { OVERGROWN, TODAY } from './memories.ts';
import { setDayAfter, setWeeksLater } from './stage.ts';
import type { Stage } from './stage.ts';

/** Takes a picture once `sign` shows. */
type Shoot = (name: string, sign: Locator, scheme?: 'light' | 'dark') => Promise<void>;

await using atEnd = new AsyncDisposableStack();
const screen = atEnd.adopt(await Screen.start({ size: '1440x900' }), (started) => started?.stop());

async function launch(cleanUp: AsyncDisposableStack, { env, home }: Stage): Promise<{ window: Page; shoot: Shoot }> {
  // The pictures ship in the app, and grey edges on letters compress better than coloured ones.
  const switches = ['--force-device-scale-factor=1', '--disable-lcd-text'];
  const app = cleanUp.adopt(await App.launch(env, screen, switches), (opened) => opened.quit());
  const window = await app.window();
  const shoot: Shoot = async (name, sign, scheme = 'light') => {
    await sign.first().waitFor();
    await window.getByRole('progressbar').first().waitFor({ state: 'detached' });
    await window.mouse.move(0, 0);
    if ((await window.locator('body').innerText()).includes(path.basename(home.root)))
      throw new Error(`“${name}” shows a temporary path.`);
    const file = path.join('docs', 'images', `${name}-${scheme}.png`);
    await app.screenshot(path.join(packageFolder, file), scheme);
    console.log(file);
  };
  return { window, shoot };
}

async function shootDayAfter(): Promise<void> {
  await using cleanUp = new AsyncDisposableStack();
  const { window, shoot } = await launch(cleanUp, await setDayAfter(cleanUp, screen));
  await shoot('day-after', window.getByRole('region', { name: 'Already lost' }));
}

async function shootWeeksLater(): Promise<void> {
  await using cleanUp = new AsyncDisposableStack();
  const stage = await setWeeksLater(cleanUp, screen);
  const { window, shoot } = await launch(cleanUp, stage);
  const details = window.getByRole('region', { name: 'Details of the selection' });
  const open = (name: string): Promise<void> =>
    window.getByRole('navigation', { name: 'Views' }).getByRole('button', { name }).click();

  await window.getByRole('treeitem').filter({ hasText: 'Cowork shared memory' }).first().click();
  await window.getByRole('toolbar', { name: 'Jump to a day' }).getByRole('button').last().waitFor();
  await shoot('timeline', details.getByText('reverse-charged'));

  await open('Review');
  await shoot('review', window.getByRole('article'));

  await open('Cowork tasks');
  await shoot('tasks', details.getByText('Copy for Settings'));

  await open('Timeline');
  stage.story.teach();
  await window.getByRole('treeitem').filter({ hasText: TODAY.lines[0] }).waitFor();
  stage.story.runOldTask();
  await window.getByRole('treeitem').filter({ hasText: 'Rolled back' }).first().click();
  await shoot('rollback', details.getByText('can do this again'));
  await shoot('rollback', details.getByText('can do this again'), 'dark');

  stage.story.overfillIndex();
  await open('Memory');
  await window.getByRole('option', { name: OVERGROWN.project }).click();
  await details.getByRole('tab', { name: 'What loads here' }).click();
  await shoot('what-loads', details.getByText('Claude stops reading here'));
}

await shootDayAfter();
await shootWeeksLater();
