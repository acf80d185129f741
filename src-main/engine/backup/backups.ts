/** The backup as the engine sees it: what state it is in, when one is due, and making one. */
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import type { BackupState } from '../../../src-shared/domain/backup.ts';
import type { BackedUp, Problem } from '../../../src-shared/domain/model.ts';
import type { Forgotten } from '../../../src-shared/domain/storage.ts';
import { messageOf } from '../../../src-shared/wording/phrases.ts';
import { placesOf } from '../../claude/moving/places-of.ts';
import { iso } from '../../history/database.ts';
import type { History } from '../../history/history.ts';
import { Lock } from '../../history/lock.ts';
import type { SettingsFile } from '../../settings/settings-file.ts';
import { dataFolder } from '../../system/data-folder.ts';
import { causeOf, sha256 } from '../../system/files.ts';
import { resolvePath } from '../../system/paths.ts';
import { Refusal } from '../../system/refusal.ts';
import { whyNoDestination } from '../destination.ts';
import type { Surroundings } from '../destination.ts';
import { backupsMadeAt, folderIdOf, isThere, mayRemain, mayStartAgain } from './drive.ts';
import { writeInThread } from './in-thread.ts';
import { chosenFolderOf, computerFolder } from './manifest.ts';
import { raiseOverdue, resolveOverdue } from './overdue.ts';
import { BackupRecord } from './record.ts';
import type { GoodBackup, Site } from './record.ts';
import { strayCopiesIn } from './write.ts';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const WEEK_MS = 7 * DAY_MS;
const FORGOTTEN_RETRY_MS = 5 * 60_000;

interface Parts extends Surroundings {
  readonly history: History;
  readonly settings: SettingsFile;
}

/** `choose` may make the folder, `update` writes if anything has changed, and `check` only if the backup is not sound. */
type Task = 'choose' | 'update' | 'check';

class DriveAway extends Error {}

export class Backups {
  readonly record: BackupRecord;
  /** Called as the state changes. */
  onChange: () => void = () => undefined;
  readonly #parts: Parts;
  readonly #lock: Lock;
  readonly #running = new Map<AbortController, Promise<unknown>>();
  #percent: number | null = null;
  #hasChecked = false;
  #failedAt = -Infinity;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.record = new BackupRecord(parts.history);
    this.#lock = new Lock(path.join(dataFolder(parts.machine), 'backup.lock'));
  }

  get state(): Omit<BackupState, 'importing'> {
    const folder = this.#folder;
    const good = this.#goodIn(folder);
    const { failure } = this.record;
    return {
      folder,
      lastGood: good ? backedUp(good) : null,
      backingUp: this.#percent === null ? null : { done: this.#percent, total: 100 },
      failure: failure?.folder === folder ? failure.message : null,
      holdsForgotten: this.#holdsForgotten,
    };
  }

  /** A chosen folder that has never had a backup of this history, and cannot get one. */
  get problems(): Problem[] {
    const { folder, lastGood, failure } = this.state;
    return folder !== null && !lastGood && failure ? [{ path: folder, message: failure }] : [];
  }

  /** Raises or resolves the notice of a week with changes and no backup. */
  noticeIfOverdue(): void {
    const { history, machine } = this.#parts;
    const good = this.#goodIn(this.#folder);
    const now = machine.now();
    const isOverdue = good && now - good.currentAt >= WEEK_MS && this.#isBehind(good);
    if (isOverdue ? raiseOverdue(history.incidents, good, now) : resolveOverdue(history.incidents, now))
      this.onChange();
  }

  /** The folder becomes the chosen one only once it holds a good backup. */
  choose(given: string): Promise<BackedUp> {
    return this.#run(chosenFolderOf(resolvePath(given)), 'choose');
  }

  async update(): Promise<BackedUp> {
    if (this.#folder === null) throw new Refusal('No backup folder is chosen. Run “stillkept backup DIR”.');
    return this.#run(this.#folder, 'update');
  }

  async turnOff(): Promise<void> {
    await this.stop();
    this.#parts.settings.change({ backupFolder: null });
    this.noticeIfOverdue();
  }

  /** Ends what this process is writing. The backup stays as it was. */
  async stop(): Promise<void> {
    for (const each of this.#running.keys()) each.abort();
    await Promise.allSettled(this.#running.values());
  }

  /** For a watcher, every few seconds. It goes by the clock and the record, so sleep and restarts change nothing. */
  async runIfDue(): Promise<void> {
    const folder = this.#folder;
    const task = folder !== null && this.#running.size === 0 && this.#dueIn(folder);
    if (task) await this.#runQuietly(folder, task);
    // A watcher that has not failed is about to make one, so it says nothing.
    if (folder === null || this.state.failure) this.noticeIfOverdue();
  }

  async carryOutForgetting(): Promise<void> {
    if (this.#folder !== null && this.#holdsForgotten) await this.#runQuietly(this.#folder, 'update');
  }

  /** Takes what was just forgotten out of the backup, and says where it may remain. */
  async afterForgetting(): Promise<Pick<Forgotten, 'backup' | 'otherBackups'>> {
    // A first backup that is under way has not made its folder the chosen one yet.
    if (this.record.folders.length > 0) await this.#lock.during(() => undefined).catch(() => undefined);
    if (this.#folder !== null) await this.#runQuietly(this.#folder, 'update');
    const { folder, failure, holdsForgotten } = this.state;
    const good = this.#goodIn(folder);
    const own = good && computerFolder(good.folder, good.computer);
    // A fresh history has no record of the backups that were made here before it.
    const earlier = folder === null ? [] : await backupsMadeAt(folder, this.#site);
    const others = [...new Set([...this.record.folders, ...earlier])].filter((each) => each !== own);
    return {
      backup: folder === null ? null : { folder, isClean: good !== undefined && !holdsForgotten, failure },
      otherBackups: [...(await mayRemain(others)), ...(own ? await strayCopiesIn(own) : [])],
    };
  }

  get #folder(): string | null {
    return this.#parts.settings.current.backupFolder;
  }

  get #site(): Site {
    return { host: os.hostname(), home: this.#parts.machine.home };
  }

  get #holdsForgotten(): boolean {
    const good = this.#goodIn(this.#folder);
    return good !== undefined && good.erasures !== this.record.erasures;
  }

  #goodIn(folder: string | null): GoodBackup | undefined {
    const { good } = this.record;
    return good?.folder === folder ? good : undefined;
  }

  #isBehind(good: GoodBackup): boolean {
    return this.#parts.history.versions.lastStored > good.lastVersion || good.erasures !== this.record.erasures;
  }

  #dueIn(folder: string): Task | null {
    // A clock that was set back must not put the next backup off.
    const since = (time: number): number => Math.abs(this.#parts.machine.now() - time);
    const good = this.#goodIn(folder);
    if (since(this.#failedAt) < (this.#holdsForgotten ? FORGOTTEN_RETRY_MS : HOUR_MS)) return null;
    if (!good || this.#holdsForgotten) return 'update';
    if (this.#isBehind(good) && since(good.savedAt) >= HOUR_MS) return 'update';
    return !this.#hasChecked || since(good.checkedAt) >= DAY_MS || this.state.failure ? 'check' : null;
  }

  /** A failure is in the record, where Settings and `status` find it. */
  async #runQuietly(folder: string, task: Task): Promise<void> {
    await this.#run(folder, task).catch(() => undefined);
  }

  #run(folder: string, task: Task): Promise<BackedUp> {
    const stopper = new AbortController();
    const run = this.#lock
      .during(() => this.#write(folder, task, stopper.signal))
      .catch((error: unknown) => {
        if (stopper.signal.aborted) throw new Refusal('The backup was stopped. An earlier one is as it was.');
        throw this.#failure(folder, error);
      })
      .finally(() => {
        this.#running.delete(stopper);
        this.#showProgress(null);
      });
    this.#running.set(stopper, run);
    return run;
  }

  async #write(folder: string, task: Task, signal: AbortSignal): Promise<BackedUp> {
    const { history, machine, locations, settings } = this.#parts;
    const good = this.#goodIn(folder);
    await this.#prepare(folder, task);
    this.#showProgress(0);
    const id = this.record.computerId(this.#site);
    const now = machine.now();
    const places = placesOf(locations, machine, (topic) => history.memos.open(topic));
    const placesHash = sha256(Buffer.from(JSON.stringify(places)));
    const isCurrent = good?.placesHash === placesHash && !this.#isBehind(good);
    const job = {
      history: history.thinning.file,
      folder,
      computer: { id, name: this.#site.host },
      places,
      now,
      lastBegun: this.record.lastBegun,
      keep: good && (isCurrent || task === 'check') ? good.file : null,
    };
    this.record.noteStart(folder, id, now);
    const result = await writeInThread(job, signal, (percent) => this.#showProgress(percent));
    if (result.outcome === 'fuller') {
      this.record.computerId(this.#site, { renew: true });
      return this.#write(folder, task, signal);
    }
    const folderId = await folderIdOf(folder);
    const made = result.outcome === 'written' ? { ...result.written, placesHash, savedAt: now, currentAt: now } : good;
    if (!made || !folderId) throw new DriveAway();
    const latest = { ...made, folder, folderId, computer: id, checkedAt: now, ...(isCurrent && { currentAt: now }) };
    this.record.noteGood(latest);
    if (task === 'choose' && folder !== this.#folder) settings.change({ backupFolder: folder });
    this.noticeIfOverdue();
    this.#hasChecked = true;
    this.#failedAt = -Infinity;
    return backedUp(latest);
  }

  async #prepare(folder: string, task: Task): Promise<void> {
    const known = folder === this.#folder ? this.#goodIn(folder)?.folderId : undefined;
    const isNew = !(await isThere(folder, known));
    if (isNew && (task !== 'choose' || (known && !(await mayStartAgain(folder, known))))) throw new DriveAway();
    const objection = whyNoDestination(this.#parts, folder);
    if (objection) throw new Refusal(objection);
    if (isNew) await fs.mkdir(folder, { recursive: true, mode: 0o700 });
  }

  #failure(folder: string, error: unknown): Refusal {
    const isAway = error instanceof DriveAway;
    const cause = isAway ? 'it is not there. Connect its drive, or stop the backup and choose again' : causeOf(error);
    const message = `Cannot back up to ${folder}, because ${cause.replace(/\.$/, '')}.`;
    if (folder !== this.#folder) return new Refusal(message);
    // Looking for a drive costs nothing, so that is never put off.
    if (!isAway) this.#failedAt = this.#parts.machine.now();
    try {
      const isNews = this.record.failure?.message !== message;
      this.record.noteFailure({ folder, message });
      if (isNews) this.onChange();
      return new Refusal(message);
    } catch (fault) {
      return new Refusal(`${message} ${messageOf(fault)}`);
    }
  }

  #showProgress(percent: number | null): void {
    if (percent === this.#percent) return;
    this.#percent = percent;
    this.onChange();
  }
}

function backedUp({ folder, savedAt, versions, bytes }: GoodBackup): BackedUp {
  return { folder, at: iso(savedAt), versions, bytes };
}
