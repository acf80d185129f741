/** Opens a notice for what went missing while Stillkept was not watching, and is missing still. */

import type { Id } from '../../../src-shared/domain/model.ts';
import type { Work } from '../../system/slices.ts';
import type { Sources } from '../sources.ts';

/** `files` have gained past versions. Returns how many notices it opened. It may be repeated, and stopped at any step. */
export function* noticeAlreadyLost(_sources: Sources, _files: Iterable<Id>): Work<number> {
  yield;
  return 0;
}
