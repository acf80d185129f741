import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src-shared/domain/settings.ts';
import { needs } from '../testing/lacks.ts';
import { newHome } from '../testing/watching.ts';
import { desktopPresence } from './desktop-presence.ts';

test('the chosen executable applies at once, unless the environment names one', async () => {
  needs('process list');
  const home = newHome();
  const settings = { ...DEFAULT_SETTINGS, desktopExecutable: home.env.STILLKEPT_DESKTOP_EXE };
  const chosen = desktopPresence({ ...home.machine(), env: {} }, () => settings);
  expect(await chosen.check()).toBe('closed');
  settings.desktopExecutable = process.execPath;
  expect(await chosen.check()).toBe('running');
  expect(await desktopPresence(home.machine(), () => settings).check()).toBe('closed');
});
