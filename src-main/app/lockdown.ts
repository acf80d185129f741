/** The window shows untrusted text, so it is given nothing: no network, no permissions, nowhere to go. */
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, session } from 'electron';
import { PAGE_FOLDER } from './paths.ts';

/** Call before the app is ready. It also silences requests that Chromium makes of its own accord. */
export function stayOffline(): void {
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  app.commandLine.appendSwitch('no-proxy-server');
}

function isPartOfPage(url: string): boolean {
  try {
    return fileURLToPath(url).startsWith(PAGE_FOLDER + path.sep);
  } catch {
    return false;
  }
}

export function lockDownSession(): void {
  const { defaultSession } = session;
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !isPartOfPage(url) }));
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  defaultSession.setPermissionCheckHandler(() => false);
  defaultSession.on('will-download', (event) => event.preventDefault());
  // A dictionary is downloaded for each listed language, even with the spell checker off.
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.setSpellCheckerEnabled(false);

  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-frame-navigate', (event) => event.preventDefault());
  });
}
