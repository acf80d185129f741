import type { Blobs } from './blobs.ts';
import type { Docs } from './docs.ts';
import type { Files } from './files.ts';
import type { Horizons } from './horizons.ts';
import type { Imports } from './imports.ts';
import type { Incidents } from './incidents.ts';
import type { Memos } from './memos.ts';
import type { Operations } from './operations.ts';
import type { Search } from './search/search.ts';
import type { Versions } from './versions.ts';

/** The parts of the history that forgetting and thinning work across. */
export interface Tables {
  readonly blobs: Blobs;
  readonly docs: Docs;
  readonly files: Files;
  readonly horizons: Horizons;
  readonly imports: Imports;
  readonly incidents: Incidents;
  readonly memos: Memos;
  readonly operations: Operations;
  readonly search: Search;
  readonly versions: Versions;
}
