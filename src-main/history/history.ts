/** The database as one object, with a part for each of its tables. */

import path from 'node:path';
import type { Verification } from '../../src-shared/api/views.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import type { Work } from '../system/slices.ts';
import { Arrivals } from './arrivals.ts';
import { Blobs } from './blobs.ts';
import { Database } from './database.ts';
import type { OpenOptions } from './database.ts';
import { Docs } from './docs.ts';
import { isMarked } from './faults.ts';
import { Files } from './files.ts';
import { Forgetting } from './forgetting/forgetting.ts';
import { Horizons } from './horizons.ts';
import { Importing } from './importing.ts';
import { Imports } from './imports.ts';
import { Incidents } from './incidents.ts';
import { Memos } from './memos.ts';
import { Operations } from './operations.ts';
import { addToPast } from './past.ts';
import type { UnwatchedVersion } from './past.ts';
import { Prevented } from './prevented.ts';
import { Rebuilding } from './rebuilding.ts';
import { Runs } from './runs.ts';
import { HISTORY_FILE } from './schema.ts';
import { Search } from './search/search.ts';
import { Thinning } from './thinning.ts';
import { verify } from './verify.ts';
import { Versions } from './versions.ts';

export class History {
  readonly blobs: Blobs;
  readonly docs: Docs;
  readonly files: Files;
  readonly versions: Versions;
  readonly arrivals: Arrivals;
  readonly imports: Imports;
  readonly incidents: Incidents;
  readonly operations: Operations;
  readonly runs: Runs;
  readonly memos: Memos;
  readonly prevented: Prevented;
  readonly search: Search;
  readonly thinning: Thinning;
  readonly forgetting: Forgetting;
  readonly horizons: Horizons;
  readonly importing: Importing;
  readonly rebuilding: Rebuilding;
  readonly #db: Database;

  constructor(dataFolder: string, options: OpenOptions = {}) {
    this.#db = new Database(path.join(dataFolder, HISTORY_FILE), options);
    try {
      this.blobs = new Blobs(this.#db);
      this.docs = new Docs(this.blobs);
      this.files = new Files(this.#db);
      this.versions = new Versions(this.#db);
      this.arrivals = new Arrivals(this.#db);
      this.imports = new Imports(this.#db);
      this.incidents = new Incidents(this.#db, this.files, this.docs);
      this.operations = new Operations(this.#db);
      this.runs = new Runs(this.#db);
      this.memos = new Memos(this.#db);
      this.prevented = new Prevented(this.#db);
      this.horizons = new Horizons(this.memos);
      this.rebuilding = new Rebuilding(this.#db, this);
      this.importing = new Importing(this.#db, this);
      this.search = new Search(this.#db, this);
      this.thinning = new Thinning(this.#db, this);
      this.forgetting = new Forgetting(this.#db, this);
    } catch (error) {
      this.#db.close();
      throw error;
    }
  }

  /** Changes whenever another process has written. */
  get outsideRevision(): number {
    return this.#db.number('PRAGMA data_version');
  }

  get isGone(): boolean {
    return this.#db.isGone;
  }

  /** As asked, or because it could not be opened for writing. Then each write tries again, or throws a `StorageFault`. */
  get isReadOnly(): boolean {
    return this.#db.writeFault !== null;
  }

  /** Why it is read-only, in words for a person. */
  get readOnlyCause(): string | null {
    return this.#db.writeFault?.message ?? null;
  }

  get isDamaged(): boolean {
    return isMarked(this.#db.file, 'damaged');
  }

  addToPast(version: UnwatchedVersion): Id {
    return this.transaction(() => addToPast(this.#db, this, version));
  }

  verify(): Work<Verification> {
    return verify(this.#db, this.blobs);
  }

  transaction<Result>(work: () => Result): Result {
    return this.#db.transaction(work);
  }

  rehearse<Result>(work: () => Result): Result {
    return this.#db.rehearse(work);
  }

  close(): void {
    this.#db.close();
  }
}
