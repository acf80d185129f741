import os from 'node:os';
import { withCapitalDrive } from './paths.ts';

/** The computer as an argument, so that the rules for macOS and Windows can be tested anywhere. */
export interface Machine {
  readonly platform: NodeJS.Platform;
  readonly home: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly now: () => number;
  /** In the tray app, and not in a command. */
  readonly isApp?: boolean;
}

export function thisMachine(): Machine {
  return { platform: process.platform, home: withCapitalDrive(os.homedir()), env: process.env, now: Date.now };
}

/** The AppImage that this executable was mounted from. Its variables may also be inherited from another AppImage. */
export function appImageOf({ env }: Machine, executable: string): string | undefined {
  return env.APPDIR && executable.startsWith(`${env.APPDIR}/`) ? env.APPIMAGE : undefined;
}
