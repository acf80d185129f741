/** Keeps what was traced for a few minutes, since the window asks again after every change to any file. */
import type { Id } from '../../../src-shared/domain/model.ts';
import type { History } from '../../history/history.ts';
import type { VersionRecord } from '../../history/versions.ts';
import type { Work } from '../../system/slices.ts';
import { FilePast } from './file-past.ts';
import { traceLines } from './trace.ts';
import type { Trail } from './trace.ts';

const KEPT_MS = 300_000;
const MOST_LINES = 300_000;

interface Traced {
  readonly trails: readonly Trail[];
  readonly since: number;
  /** How many versions the file had: rebuilding and thinning change its past. */
  readonly versions: number;
}

interface Cache {
  readonly byVersion: Map<Id, Traced>;
  readonly forgettings: unknown;
  lines: number;
}

const caches = new WeakMap<History, Cache>();

function cacheOf(history: History): Cache {
  const forgettings = history.memos.read('storage', 'forgettings');
  const known = caches.get(history);
  if (known && known.forgettings === forgettings && known.lines < MOST_LINES) return known;
  const cache: Cache = { byVersion: new Map(), forgettings, lines: 0 };
  caches.set(history, cache);
  if (!known) setTimeout(() => caches.delete(history), KEPT_MS).unref();
  return cache;
}

export function* trailsInFile(history: History, version: VersionRecord, since: number): Work<readonly Trail[]> {
  const cache = cacheOf(history);
  const versions = history.arrivals.countOf(version.fileId);
  const known = cache.byVersion.get(version.id);
  if (known?.versions === versions && known.since <= since) return known.trails;
  const past = new FilePast(history, version);
  const trails = yield* traceLines(past, since);
  if (past.isJudged) {
    cache.byVersion.set(version.id, { trails, since, versions });
    cache.lines += trails.length;
  }
  return trails;
}
