/** `npm run screenshots`: the pictures in docs/images, taken of the real app on the demo's home. */
import path from 'node:path';
import { packageFolder } from '../../bin/runtime.js';
import { App } from '../../e2e/harness/app.ts';
import { Screen } from '../../e2e/harness/screen.ts';
import { TODAY } from './memories.ts';
import { setStage } from './stage.ts';

await using cleanUp = new AsyncDisposableStack();
const screen = cleanUp.adopt(await Screen.start({ size: '2880x1800' }), (started) => started?.stop());
const { env, story } = await setStage(cleanUp, screen);
const app = cleanUp.adopt(await App.launch(env, screen, ['--force-device-scale-factor=2']), (opened) => opened.quit());
const window = await app.window();
const details = window.getByRole('region', { name: 'Details of the selection' });

async function shoot(name: string): Promise<void> {
  await details.getByRole('tabpanel').getByText(/\w/).first().waitFor();
  await window.getByRole('toolbar', { name: 'Jump to a day' }).getByRole('button').last().waitFor();
  await window.mouse.move(0, 0);
  for (const scheme of ['light', 'dark'] as const) {
    const file = path.join('docs', 'images', `${name}-${scheme}.png`);
    await app.screenshot(path.join(packageFolder, file), scheme);
    console.log(file);
  }
}

await window.getByRole('treeitem').filter({ hasText: 'Cowork shared memory' }).first().click();
await shoot('timeline');

story.teach();
await window.getByRole('treeitem').filter({ hasText: TODAY.lines[0] }).waitFor();
story.runOldTask();
await window.getByRole('treeitem').filter({ hasText: 'Rolled back' }).first().click();
await details.getByRole('button', { name: 'Bring them back' }).waitFor();
await shoot('rollback');
