/** A file's versions from one of them backwards, read only as far as they are asked for. */
import type { Store } from '../../../src-shared/domain/stores.ts';
import type { Line } from '../../../src-shared/text/lines.ts';
import type { History } from '../../history/history.ts';
import type { VersionRecord } from '../../history/versions.ts';
import { linesOf } from './line-matching.ts';

const LARGEST_PAGE = 500;

export class FilePast {
  readonly history: History;
  readonly #store: Store;
  readonly #versions: VersionRecord[];
  #isComplete = false;

  constructor(history: History, start: VersionRecord) {
    this.history = history;
    this.#store = history.files.get(start.fileId).store;
    this.#versions = [start];
  }

  /** A verdict that is still to come can change what counts as a return. */
  get isJudged(): boolean {
    return this.#versions.every(({ verdict }) => verdict !== null);
  }

  /** The version that lies `depth` steps back. */
  at(depth: number): VersionRecord | undefined {
    while (depth >= this.#versions.length && !this.#isComplete) {
      const oldest = this.#versions.at(-1) as VersionRecord;
      const size = Math.min(4 * this.#versions.length, LARGEST_PAGE);
      const page = this.history.versions.ofFile(oldest.fileId, oldest.id, size);
      this.#versions.push(...page);
      if (page.length === size) continue;
      const imported = this.history.versions.importedBefore(page.at(-1) ?? oldest);
      if (imported) this.#versions.push(imported);
      else this.#isComplete = true;
    }
    return this.#versions[depth];
  }

  /** The kind of operation with which Stillkept wrote that version, if it did. */
  operationAt(depth: number): string | null {
    const operation = this.at(depth)?.operation;
    return operation ? this.history.operations.get(operation).kind : null;
  }

  /** Null for a version that is damaged. */
  linesAt(depth: number, like?: readonly Line[]): readonly Line[] | null {
    const hash = this.at(depth)?.sha256;
    if (!hash) return [];
    const bytes = this.history.blobs.find(hash);
    return bytes && linesOf(this.#store, bytes, like);
  }
}
