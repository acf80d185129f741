/** Everything that is worked out from a version once its bytes are safe. Verdicts follow, in `VerdictScheduler`. */

import type { Id } from '../../../src-shared/domain/model.ts';
import type { VersionRecord } from '../../history/versions.ts';
import type { Attribution } from '../../incidents/attribution.ts';
import { followKeys } from '../../incidents/keys.ts';
import { followOverflow } from '../../incidents/overflow.ts';
import { Resolver } from '../../incidents/resolve.ts';
import type { Engine } from '../engine.ts';

export interface Analyser {
  /** Its cursor is stored under this name. */
  readonly name: string;
  /** Follows "Stillkept could not". */
  readonly task: string;
  /**
   * Called in a transaction, for each version in order. After a kill it may be called again for a version, unless it
   * changed an incident. `mayAlert` is false for Stillkept's own write, and for a file that was found as it is.
   */
  analyse(version: VersionRecord, circumstances: { readonly mayAlert: boolean }): void;
}

/** In the order in which they run: a notice names the author, if attribution has found one. */
export function analysersOf(engine: Engine, attribution: Attribution): Analyser[] {
  const { history, locations, isMuted } = engine;
  const resolver = new Resolver(engine);
  return [
    {
      name: 'locations',
      task: 'follow this file’s imports and folders',
      analyse: ({ fileId }) => learnLocationsFrom(engine, fileId),
    },
    {
      name: 'authors',
      task: 'tell who changed this file',
      analyse: (version) => attribution.follow(version),
    },
    {
      name: 'resolutions',
      task: 'check whether lost text is back in this file',
      analyse: (version) => resolver.follow(version),
    },
    {
      name: 'overflow',
      task: 'check whether Claude loads all of this file',
      analyse: ({ id }, { mayAlert }) => followOverflow(history, locations.layout, id, { mayAlert, isMuted }),
    },
    {
      name: 'keys',
      task: 'check this file for keys',
      analyse: ({ id }, { mayAlert }) => followKeys(history, id, { mayAlert }),
    },
  ];
}

/** Only what the file says now matters. */
export function learnLocationsFrom({ history, locations }: Engine, file: Id): void {
  const { path, sha256 } = history.files.get(file);
  const place = locations.layout.placeOf(path);
  if (place) locations.learnFrom(path, place, history.blobs.get(sha256));
}
