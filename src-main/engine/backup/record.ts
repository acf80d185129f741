/** What the history remembers of its backup. It is stored, so that it holds across restarts and for every process. */
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import type { History } from '../../history/history.ts';
import { COMPUTER, ERASURES } from '../../history/snapshot.ts';
import type { FolderId } from './drive.ts';
import { computerFolder } from './manifest.ts';

const TOPIC = 'backup';

export interface GoodBackup {
  readonly folder: string;
  readonly folderId: FolderId;
  readonly computer: string;
  readonly file: string;
  readonly bytes: number;
  readonly versions: number;
  /** Of the places in its manifest. */
  readonly placesHash: string;
  readonly savedAt: number;
  /** When it was last read back, and when it was last known to hold everything. */
  readonly checkedAt: number;
  readonly currentAt: number;
  readonly lastVersion: number;
  readonly erasures: number;
}

/** Where a history is in use. */
export interface Site {
  readonly host: string;
  readonly home: string;
}

interface Identity extends Site {
  readonly id: string;
  readonly file: string;
  readonly ino: number;
}

export interface Failure {
  readonly folder: string;
  readonly message: string;
}

export class BackupRecord {
  readonly #history: History;

  constructor(history: History) {
    this.#history = history;
  }

  get good(): GoodBackup | undefined {
    return this.#history.memos.read(TOPIC, 'good') as GoodBackup | undefined;
  }

  get failure(): Failure | undefined {
    return this.#history.memos.read(TOPIC, 'failure') as Failure | undefined;
  }

  /** Every computer's folder that this history has begun to write to. */
  get folders(): string[] {
    return (this.#history.memos.read(TOPIC, 'folders') as string[] | undefined) ?? [];
  }

  /** The latest time at which this history began a backup. It cannot have written one that is later. */
  get lastBegun(): number {
    return Number(this.#history.memos.read(TOPIC, 'begun') ?? this.good?.savedAt ?? 0);
  }

  get erasures(): number {
    return Number(this.#history.memos.read(...ERASURES) ?? 0);
  }

  /**
   * The id follows the history's very file, also to another disk of this computer. A copy, a salvaged history and a
   * fresh one each get their own, and so none replaces the backup of another.
   */
  computerId(site: Site, { renew = false } = {}): string {
    const { memos, thinning } = this.#history;
    const { file } = thinning;
    const { ino } = fs.statSync(file);
    const known = memos.read(...COMPUTER) as Identity | undefined;
    const hasMoved =
      known?.host === site.host && known.home === site.home && (known.file === file || !fs.existsSync(known.file));
    const isSame = known && (known.ino === ino || hasMoved) && !renew;
    const id = isSame ? known.id : randomBytes(8).toString('hex');
    memos.write(...COMPUTER, { ...site, id, file, ino } satisfies Identity);
    return id;
  }

  noteStart(folder: string, computer: string, now: number): void {
    this.#history.memos.write(TOPIC, 'begun', Math.max(now, this.lastBegun));
    const own = computerFolder(folder, computer);
    if (!this.folders.includes(own)) this.#history.memos.write(TOPIC, 'folders', [...this.folders, own]);
  }

  noteGood(good: GoodBackup): void {
    this.#history.memos.write(TOPIC, 'good', good);
    this.#history.memos.delete(TOPIC, 'failure');
  }

  noteFailure(failure: Failure): void {
    if (this.failure?.message !== failure.message) this.#history.memos.write(TOPIC, 'failure', failure);
  }

  /** Before and after the history is cleaned, since a copy that began in between holds traces too. */
  noteErasure(): void {
    this.#history.memos.write(...ERASURES, this.erasures + 1);
  }
}
