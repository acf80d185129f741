import { expect, test } from 'vitest';
import { userLocale } from './user-locale.ts';

test.each([
  [{ region: 'de-DE', env: {} }, 'de-DE', 'de-DE'],
  [{ region: 'en-US', env: { LANG: 'en_US.UTF-8', LC_TIME: 'ja_JP.UTF-8' } }, 'ja-JP', 'en-US'],
  [{ region: 'en-US', env: { LC_ALL: 'de_AT@euro', LC_TIME: 'ja_JP' } }, 'de-AT', 'de-AT'],
  [{ region: 'en-GB', env: { LANG: 'C.UTF-8' } }, 'en-GB', 'en-GB'],
  [{ region: 'en_US@rg=dezzzz', env: {}, hourCycle: 'h23' as const }, 'en-US-u-hc-h23', 'en-US'],
  [{ region: '', env: { LANG: 'POSIX' } }, undefined, undefined],
])('%j gives dates in %s and numbers in %s', (preferences, dates, numbers) => {
  expect(userLocale(preferences)).toEqual({ dates, numbers });
});
