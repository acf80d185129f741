/** Looks for whichever executable is the desktop app's just now. */
import path from 'node:path';
import type { Settings } from '../../src-shared/domain/settings.ts';
import { isDesktopExecutable } from '../claude/desktop-app.ts';
import { realPathOf } from '../system/files.ts';
import type { Machine } from '../system/machine.ts';
import { Presence } from './presence.ts';
import { processFinder } from './processes.ts';

export function chosenExecutable({ env }: Machine, settings: Settings): string | null {
  return env.STILLKEPT_DESKTOP_EXE || settings.desktopExecutable;
}

export function desktopPresence(machine: Machine, settings: () => Settings): Pick<Presence, 'check'> {
  const { platform } = machine;
  let current: { chosen: string | null; presence: Presence } | undefined;
  return {
    check: (options) => {
      const chosen = chosenExecutable(machine, settings());
      if (current?.chosen !== chosen) {
        const custom = chosen && realPathOf(path.resolve(chosen));
        const finder = processFinder(machine, (file) => isDesktopExecutable(file, platform, custom));
        current = { chosen, presence: new Presence(finder) };
      }
      return current.presence.check(options);
    },
  };
}
