/** Brings a history of an older format up to date. */
import fs from 'node:fs';
import path from 'node:path';

const COPY = 'history.before-upgrade.db';

/** The copy lasts only until the migrated history is verified, but a kill can leave it behind. */
export function dropMigrationCopy(dataFolder: string): void {
  fs.rmSync(path.join(dataFolder, COPY), { force: true });
}
