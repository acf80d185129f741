import { app, systemPreferences } from 'electron';
import type { DisplayContext } from '../../src-shared/api/methods.ts';
import { thisMachine } from '../system/machine.ts';
import { userLocale } from './user-locale.ts';

function forcedHourCycle(): 'h12' | 'h23' | undefined {
  if (process.platform !== 'darwin') return undefined;
  if (systemPreferences.getUserDefault('AppleICUForce24HourTime', 'boolean')) return 'h23';
  return systemPreferences.getUserDefault('AppleICUForce12HourTime', 'boolean') ? 'h12' : undefined;
}

/** Call once the app is ready. */
export function displayContext(): DisplayContext {
  const { platform, home, env } = thisMachine();
  const region = app.getSystemLocale();
  return { home, locale: userLocale({ region, env: platform === 'linux' ? env : {}, hourCycle: forcedHourCycle() }) };
}
