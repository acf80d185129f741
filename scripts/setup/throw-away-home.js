import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const LEADS_TO_REAL_DATA = /^(CLAUDE|STILLKEPT_|XDG_.*_HOME$)/i;

/** This process's environment, with nothing left in it that leads to the user's own files. */
export function environmentFor(home) {
  const kept = Object.entries(process.env).filter(([name]) => !LEADS_TO_REAL_DATA.test(name));
  const xauthority = process.env.XAUTHORITY ?? path.join(os.homedir(), '.Xauthority');
  return {
    ...Object.fromEntries(kept),
    // X11 looks for its key in the home folder unless told otherwise.
    ...(fs.existsSync(xauthority) && { XAUTHORITY: xauthority }),
    HOME: home,
    USERPROFILE: home,
    APPDATA: path.join(home, 'AppData', 'Roaming'),
    LOCALAPPDATA: path.join(home, 'AppData', 'Local'),
  };
}

export async function withThrowAwayHome(work) {
  const home = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'stillkept-home-')));
  try {
    await work(environmentFor(home));
  } finally {
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }
}
