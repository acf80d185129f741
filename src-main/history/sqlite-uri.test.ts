import { expect, test } from 'vitest';
import { sqliteUri } from './sqlite-uri.ts';

test.each([
  ['C:\\First Last\\#1\\history.db', 'file:///C:/First%20Last/%231/history.db?nolock=1'],
  ['\\\\nas\\backups\\history.db', 'file:////nas/backups/history.db?nolock=1'],
])('%s is named without a host', (file, uri) => {
  expect(sqliteUri(file, 'nolock=1', 'win32')).toBe(uri);
});
