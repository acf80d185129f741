import { expect, test } from 'vitest';
import { isFileBelow } from './file-url.ts';

test.each([
  ['win32', 'c:\\my apps\\page', 'file:///C:/my%20apps/page/index.html', true],
  ['win32', '\\\\Server\\apps\\page', 'file://server/apps/page/index.html', true],
  ['win32', 'C:\\page', 'file:///D:/page/index.html', false],
  ['win32', 'C:\\page', 'file:///C:/page-two/index.html', false],
  ['darwin', '/apps/page', 'file:///apps/page/assets/index.js', true],
  ['darwin', '/apps/page', 'file:///apps/page/../main/index.js', false],
  ['linux', '/apps/page', 'file:///apps/Page/index.html', false],
  ['linux', '/apps/page', 'data:text/html,/apps/page/index.html', false],
] as const)('on %s, below %s lies %s: %s', (platform, folder, url, expected) => {
  expect(isFileBelow(folder, url, platform)).toBe(expected);
});
