import type { backupMethods } from '../../../src-shared/api/backup-methods.ts';
import type { Handlers } from '../../../src-shared/api/methods.ts';
import type { Engine } from '../engine.ts';

export function backupHandlersOf(engine: Engine): Handlers<keyof typeof backupMethods> {
  const { backups } = engine;
  return {
    backupState: () => ({ ...backups.state, importing: engine.importProgress }),
    backUpTo: ({ folder }) => backups.choose(folder),
    backUpNow: () => backups.update(),
    stopBackingUp: () => backups.turnOff(),
  };
}
