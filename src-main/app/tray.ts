import { isDeepStrictEqual } from 'node:util';
import { Menu, Tray } from 'electron';
import type { MenuItemConstructorOptions } from 'electron';
import type { Command } from './command.ts';
import { trayIcon } from './paths.ts';
import { menuLabel } from './plain-text.ts';
import type { TrayItem, TrayPicture } from './tray-picture.ts';

/** Puts the icon in the tray, and returns the one function that draws it. */
export function createTray(run: (command: Command) => void): (picture: TrayPicture) => void {
  const tray = new Tray(trayIcon('not-watching'));
  let drawn: TrayPicture | undefined;
  // On macOS a click opens the menu; elsewhere that is the right button's job.
  if (process.platform !== 'darwin') tray.on('click', () => run({ type: 'show' }));

  function menuItem({ label, command, submenu }: TrayItem): MenuItemConstructorOptions {
    if (submenu) return { label: menuLabel(label), submenu: submenu.map(menuItem) };
    return { label: menuLabel(label), ...(command ? { click: () => run(command) } : { enabled: false }) };
  }

  return (picture) => {
    // Replacing the menu closes it under the pointer.
    if (isDeepStrictEqual(picture, drawn)) return;
    if (picture.state !== drawn?.state) tray.setImage(trayIcon(picture.state));
    drawn = picture;
    const sections = picture.sections.flatMap((items) => [{ type: 'separator' } as const, ...items.map(menuItem)]);
    tray.setToolTip(`Stillkept: ${picture.headline}`);
    tray.setContextMenu(Menu.buildFromTemplate([menuItem({ label: picture.headline }), ...sections]));
  };
}
