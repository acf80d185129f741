/** Whether this desktop has a tray and shows notifications, as far as it tells. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Availability, Reach } from '../../src-shared/api/first-run.ts';
import { codeOf } from '../system/files.ts';
import type { Machine } from '../system/machine.ts';

const BUS = 'org.freedesktop.DBus';
const BUS_PATH = '/org/freedesktop/DBus';
const PATIENCE_MS = 2000;
const FRESH_MS = 1500;

export type Services = Pick<Reach, 'tray' | 'notifications'>;

/** `names` lists what runs on a Linux session bus or is started on demand. Null if it could not be asked. */
export function servicesOf({ platform, env }: Pick<Machine, 'platform' | 'env'>, names: string | null): Services {
  // There, only a notification that fails tells.
  if (platform === 'darwin' || platform === 'win32') return { tray: 'present', notifications: 'unknown' };
  if (names === null) return { tray: 'unknown', notifications: 'unknown' };
  // The older kind of tray is not on the bus, but Wayland and GNOME have none of that kind.
  const isModern = env.XDG_SESSION_TYPE === 'wayland' || /GNOME(?!-Flashback)/i.test(env.XDG_CURRENT_DESKTOP ?? '');
  const otherwise: Availability = isModern ? 'missing' : 'unknown';
  return {
    tray: names.includes('org.kde.StatusNotifierWatcher') ? 'present' : otherwise,
    notifications: names.includes('org.freedesktop.Notifications') ? 'present' : 'missing',
  };
}

async function askBus(method: string): Promise<string | null> {
  const clients = [
    ['dbus-send', '--session', '--print-reply', `--dest=${BUS}`, BUS_PATH, `${BUS}.${method}`],
    ['gdbus', 'call', '--session', '--dest', BUS, '--object-path', BUS_PATH, '--method', `${BUS}.${method}`],
  ] as const;
  for (const [program, ...args] of clients) {
    try {
      return (await promisify(execFile)(program, args, { timeout: PATIENCE_MS })).stdout;
    } catch (error) {
      // An exit status means that there is no bus; anything else, that this client could not tell.
      if (Number.isInteger(codeOf(error))) return '';
    }
  }
  return null;
}

async function lookAround(machine: Machine): Promise<Services> {
  if (machine.platform !== 'linux') return servicesOf(machine, null);
  const [running, onDemand] = await Promise.all([askBus('ListNames'), askBus('ListActivatableNames')]);
  return servicesOf(machine, running === null ? null : `${running} ${onDemand}`);
}

/** Asks only when an answer is wanted, and afresh: panels and daemons come and go. */
export function serviceFinder(machine: Machine): () => Promise<Services> {
  let latest: { readonly at: number; readonly answer: Promise<Services> } | undefined;
  return () => {
    const at = performance.now();
    if (!latest || at - latest.at > FRESH_MS) latest = { at, answer: lookAround(machine) };
    return latest.answer;
  };
}
