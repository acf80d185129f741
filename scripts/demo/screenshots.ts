/** `npm run screenshots`: the pictures in docs/images, taken of the real app on the demo's home. */
import path from 'node:path';
import { packageFolder } from '../../bin/runtime.js';
import { App } from '../harness/app.ts';
import { Screen } from '../harness/screen.ts';
import { OVERGROWN, TODAY } from './memories.ts';
import { setStage } from './stage.ts';

await using cleanUp = new AsyncDisposableStack();
const screen = cleanUp.adopt(await Screen.start({ size: '2160x1350' }), (started) => started?.stop());
const { env, home, story } = await setStage(cleanUp, screen);
const app = cleanUp.adopt(await App.launch(env, screen, ['--force-device-scale-factor=1.5']), (opened) =>
  opened.quit(),
);
const window = await app.window();
const details = window.getByRole('region', { name: 'Details of the selection' });

/** Once `sign` shows in the detail pane. */
async function shoot(name: string, sign: string, scheme: 'light' | 'dark' = 'light'): Promise<void> {
  await details.getByText(sign).first().waitFor();
  await window.getByRole('progressbar').first().waitFor({ state: 'detached' });
  await window.mouse.move(0, 0);
  if ((await window.locator('body').innerText()).includes(path.basename(home.root)))
    throw new Error(`“${name}” shows a temporary path.`);
  const file = path.join('docs', 'images', `${name}-${scheme}.png`);
  await app.screenshot(path.join(packageFolder, file), scheme);
  console.log(file);
}

function open(name: string): Promise<void> {
  return window.getByRole('navigation', { name: 'Views' }).getByRole('button', { name }).click();
}

await window.getByRole('treeitem').filter({ hasText: 'Cowork shared memory' }).first().click();
await window.getByRole('toolbar', { name: 'Jump to a day' }).getByRole('button').last().waitFor();
await shoot('timeline', 'reverse-charged');

await open('Cowork tasks');
await shoot('tasks', 'Copy for Settings');

await open('Memory');
await shoot('memory-map', 'Reachable now');

await open('Timeline');
story.teach();
await window.getByRole('treeitem').filter({ hasText: TODAY.lines[0] }).waitFor();
story.runOldTask();
await window.getByRole('treeitem').filter({ hasText: 'Rolled back' }).first().click();
await shoot('rollback', 'can do this again');
await shoot('rollback', 'can do this again', 'dark');

story.overfillIndex();
await open('Memory');
await window.getByRole('option', { name: OVERGROWN.project }).click();
await details.getByRole('tab', { name: 'What loads here' }).click();
await shoot('what-loads', 'Claude stops reading here');
