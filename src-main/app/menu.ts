/** The menu bar. Its keys (copy, paste, zoom, close) work only while a menu holds them. */
import { app, dialog, Menu } from 'electron';
import type { MenuItemConstructorOptions as Item } from 'electron';
import type { Destination } from '../../src-shared/api/methods.ts';
import { shortcutKey, VIEW_LABELS, VIEW_NAMES } from '../../src-shared/api/view-names.ts';
import type { ViewName } from '../../src-shared/api/view-names.ts';
import { APP_ICON } from './paths.ts';

const ABOUT = 'About Stillkept';
const CREDITS =
  'Keeps every version of Claude’s memory files, on this computer alone.\n\n' +
  'Stillkept is independent: Anthropic neither makes nor endorses it. Claude is a trademark of Anthropic.';
const LINE: Item = { type: 'separator' };

function showAbout(): void {
  const detail = `Version ${app.getVersion()}\n\n${CREDITS}`;
  void dialog.showMessageBox({ title: ABOUT, message: 'Stillkept', detail, icon: APP_ICON });
}

export function installMenu(show: (destination: Destination) => void): void {
  const open = (view: ViewName): Item => ({
    label: VIEW_LABELS[view],
    accelerator: `CmdOrCtrl+${shortcutKey(view)}`,
    click: () => show({ view }),
  });
  const settings: Item = { ...open('settings'), label: 'Settings…' };
  const close: Item = { role: 'close', label: 'Close Window' };
  const quit: Item = { role: 'quit', label: 'Quit Stillkept', accelerator: 'CmdOrCtrl+Q' };
  const views: Item[] = [
    ...VIEW_NAMES.filter((view) => view !== 'settings').map(open),
    LINE,
    { label: 'Search All History…', accelerator: 'CmdOrCtrl+K', click: () => show({ view: 'search' }) },
    LINE,
    { role: 'resetZoom' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    LINE,
    { role: 'togglefullscreen' },
  ];
  const manual: Item = {
    label: 'Stillkept Manual',
    accelerator: process.platform === 'darwin' ? undefined : 'F1',
    click: () => show({ view: 'manual' }),
  };
  const hiding: Item[] = [{ role: 'hide' }, { role: 'hideOthers' }, { role: 'unhide' }];
  const onMac: Item[] = [
    { label: 'Stillkept', submenu: [{ role: 'about', label: ABOUT }, LINE, settings, LINE, ...hiding, LINE, quit] },
    { label: 'File', submenu: [close] },
    { role: 'editMenu' },
    { label: 'View', submenu: views },
    { role: 'windowMenu' },
    { role: 'help', submenu: [manual] },
  ];
  const elsewhere: Item[] = [
    { label: '&File', submenu: [settings, LINE, close, quit] },
    { role: 'editMenu', label: '&Edit' },
    { label: '&View', submenu: views },
    { label: '&Help', submenu: [manual, LINE, { label: ABOUT, click: showAbout }] },
  ];
  app.setAboutPanelOptions({ applicationName: 'Stillkept', applicationVersion: app.getVersion(), credits: CREDITS });
  Menu.setApplicationMenu(Menu.buildFromTemplate(process.platform === 'darwin' ? onMac : elsewhere));
}
