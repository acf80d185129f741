/** Opens a history that was made elsewhere where it lies. Nothing is written beside it, and no copy is made. */
import { DatabaseSync } from 'node:sqlite';
import { statOrNull } from '../system/files.ts';
import { holdsCommit } from './foreign-log.ts';
import { sqliteUri } from './sqlite-uri.ts';

const BUSY_TIMEOUT_MS = 2000;

/** SQLite's own header of the `-shm` file. */
const SMALLEST_SHM = 136;

interface Way {
  readonly parameter: string;
  readonly locking: 'NORMAL' | 'EXCLUSIVE';
}

const WITHOUT_LOG: Way = { parameter: 'immutable=1', locking: 'NORMAL' };

/** An ordinary reader would add a `-shm` file, or rewrite the one that is there: https://sqlite.org/wal.html#noshm */
function wayToRead(file: string): Way {
  const sizeOf = (suffix: string): number => {
    const stats = statOrNull(file + suffix, { follow: false });
    return stats?.isFile() ? stats.size : 0;
  };
  // Closing a log that holds no commit would delete it. One that holds any stays, as the database cannot be written.
  if (sizeOf('-wal') === 0 || !holdsCommit(`${file}-wal`)) return WITHOUT_LOG;
  if (sizeOf('-shm') >= SMALLEST_SHM) return { parameter: 'readonly_shm=1', locking: 'NORMAL' };
  return { parameter: `vfs=${process.platform === 'win32' ? 'win32' : 'unix'}-none`, locking: 'EXCLUSIVE' };
}

/** `file` must not be empty, or SQLite would delete its log. */
export function connectToForeign(file: string, isSnapshot: boolean): DatabaseSync {
  const { parameter, locking } = isSnapshot ? WITHOUT_LOG : wayToRead(file);
  const location = sqliteUri(file, parameter);
  const sqlite = new DatabaseSync(location, { readOnly: true, timeout: BUSY_TIMEOUT_MS });
  try {
    sqlite.exec(`PRAGMA locking_mode = ${locking}; PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON`);
    sqlite.exec('PRAGMA temp_store = MEMORY; PRAGMA query_only = ON; BEGIN');
    return sqlite;
  } catch (error) {
    sqlite.close();
    throw error;
  }
}
