/** Windows shows an app's notifications only if a Start Menu link carries the app's id. */
import path from 'node:path';
import type { App, Shell } from 'electron';

/** `appId` in electron-builder.yml, which the installer puts on its link. */
const APP_ID = 'app.stillkept';

/** Fixed, so that Windows can deliver a click on a notification from an earlier run. */
const TOAST_ACTIVATOR = '{A9D52A29-7CBF-4598-86D7-53F0E02768EF}';

interface System {
  readonly app: Pick<App, 'isPackaged' | 'getPath' | 'getAppPath' | 'setAppUserModelId' | 'setToastActivatorCLSID'>;
  readonly shell: Pick<Shell, 'writeShortcutLink'>;
  readonly executable: string;
  readonly icon: string;
}

/** Call before any window or notification is made. */
export function identifyToWindows({ app, shell, executable, icon }: System): void {
  const appUserModelId = app.isPackaged ? APP_ID : executable;
  app.setAppUserModelId(appUserModelId);
  app.setToastActivatorCLSID(TOAST_ACTIVATOR);
  if (app.isPackaged) return;
  // Electron would write a link without arguments, which opens a bare Electron. It keeps one that has its target and ids.
  const link = path.win32.join(app.getPath('appData'), 'Microsoft/Windows/Start Menu/Programs/Stillkept.lnk');
  shell.writeShortcutLink(link, 'create', {
    target: executable,
    args: `"${app.getAppPath()}"`,
    icon,
    iconIndex: 0,
    appUserModelId,
    toastActivatorClsid: TOAST_ACTIVATOR,
  });
}
