/** The window shows untrusted text, so it is given nothing: no network, no permissions, nowhere to go. */
import { app, session } from 'electron';
import { isFileBelow } from './file-url.ts';
import { PAGE_FOLDER } from './paths.ts';

/** Call before the app is ready. It also silences requests that Chromium makes of its own accord. */
export function stayOffline(): void {
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  app.commandLine.appendSwitch('no-proxy-server');
  // With nothing to fetch, Chromium's network service is not worth a process of its own.
  app.commandLine.appendSwitch('enable-features', 'NetworkServiceInProcess2');
}

export function lockDownSession(): void {
  const { defaultSession } = session;
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: !isFileBelow(PAGE_FOLDER, url, process.platform) }),
  );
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
