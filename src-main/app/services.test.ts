import { expect, test } from 'vitest';
import { servicesOf } from './services.ts';

const BOTH = '"org.kde.StatusNotifierWatcher" "org.freedesktop.Notifications"';

test.each([
  ['linux', { XDG_CURRENT_DESKTOP: 'ubuntu:GNOME' }, BOTH, 'present', 'present'],
  ['linux', { XDG_CURRENT_DESKTOP: 'GNOME' }, '"org.freedesktop.Notifications"', 'missing', 'present'],
  ['linux', { XDG_SESSION_TYPE: 'wayland' }, '', 'missing', 'missing'],
  ['linux', { XDG_CURRENT_DESKTOP: 'i3' }, '', 'unknown', 'missing'],
  ['linux', { XDG_CURRENT_DESKTOP: 'GNOME' }, null, 'unknown', 'unknown'],
  ['darwin', {}, null, 'present', 'unknown'],
] as const)('%s with %j and the names %s', (platform, env, names, tray, notifications) => {
  expect(servicesOf({ platform, env }, names)).toEqual({ tray, notifications });
});
