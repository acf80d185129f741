/** Takes in the records that the plugin's servers have left. Taking one in twice changes nothing. */
import type { Suspect } from '../../../src-shared/domain/model.ts';
import { dropRecords, waitingRecords } from '../../claude/plugin-records.ts';
import type { PluginRecord } from '../../claude/plugin-records.ts';
import { resumeCommand } from '../../claude/transcripts.ts';
import { creditShellWrite } from '../../incidents/credit.ts';
import { realPathOf } from '../../system/files.ts';
import type { Work } from '../../system/slices.ts';
import type { Engine } from '../engine.ts';

/** How long a watcher waits for the version that a record speaks of. Its file may be one that is not kept. */
const PATIENCE_MS = 60_000;

export class PluginIntake {
  /** Grows whenever a record has been taken in. */
  recordsTaken = 0;
  readonly #engine: Engine;
  #waitingSince = new Map<string, number>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** `isFinal` says that all files have been scanned, so no record has anything to wait for. */
  *takeIn({ isFinal = false } = {}): Work<void> {
    const { history, machine } = this.#engine;
    const stillWaiting = new Map<string, number>();
    for (const [name, record] of waitingRecords(machine)) {
      const since = this.#waitingSince.get(name) ?? machine.now();
      const isTaken = record !== null && history.transaction(() => this.#take(name, record));
      if (isTaken) this.recordsTaken++;
      // A session may have written while the scan ran.
      const hasWaited = isFinal ? machine.now() - (record?.at ?? 0) > PATIENCE_MS : machine.now() - since > PATIENCE_MS;
      if (isTaken || !record || hasWaited) dropRecords(machine, [name]);
      else stillWaiting.set(name, since);
      yield;
    }
    this.#waitingSince = stillWaiting;
  }

  #take(key: string, record: PluginRecord): boolean {
    const { history } = this.#engine;
    const files = history.files.leadingTo(realPathOf(record.path));
    const file = history.files.at(record.path) ?? files[0];
    if (!file) return false;
    if (record.kind === 'prevented') {
      const author = this.#authorOf(record, 'known', this.#launchFolderOf(record.session));
      history.prevented.add({ key, file: file.id, at: record.at, lines: record.lines, author });
      return true;
    }
    const author = this.#authorOf(record, 'likely', record.folder);
    const everyPath = new Set([file.id, ...files.map(({ id }) => id)]);
    return [...everyPath].map((id) => creditShellWrite(history, id, record, author)).every(Boolean);
  }

  #launchFolderOf(session: string): string | null {
    return this.#engine.sessions.transcripts.folderOfSession(session);
  }

  #authorOf({ session, subagent }: PluginRecord, certainty: Suspect['certainty'], folder: string | null): Suspect {
    const resume = resumeCommand(session, folder, this.#engine.machine.platform);
    return { session, title: subagent ? 'Subagent' : null, certainty, resume, ...(subagent && { subagent }) };
  }
}
