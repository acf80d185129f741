/** Reads the earlier states of kept files out of one transcript. */
import path from 'node:path';
import { sha256 } from '../../system/files.ts';
import { asObject, asText } from '../../system/json.ts';
import type { JsonObject } from '../../system/json.ts';
import { absolutePaths } from '../spaces.ts';
import { authorOf, launchFolderOf } from '../transcripts.ts';
import { blocksOf } from '../write-records.ts';
import { backupsIn, readBackup } from './backups.ts';
import type { Backup } from './backups.ts';
import { FollowedFile } from './followed-file.ts';
import { statementsIn, statementsInCall } from './records.ts';
import type { Statement } from './records.ts';
import { recordsWith, stretchesOf } from './search.ts';
import type { Clue } from './search.ts';
import type { Sighting } from './sighting.ts';

export interface PastQuery {
  /** `<config>/projects/<key>/<session>.jsonl`, or `<session>/subagents/agent-<id>.jsonl` beside it. */
  readonly transcript: string;
  /** Asked once for each absolute path that the transcript names, whether or not the file still exists. */
  readonly isKept: (file: string) => boolean;
  readonly platform: NodeJS.Platform;
}

export interface PastStep {
  /** In the order of the transcript; mostly empty. */
  readonly sightings: readonly Sighting[];
  /** How many bytes of the transcript have been read. */
  readonly offset: number;
}

/**
 * Yields after each short stretch, and may be abandoned at any step. It always starts at the beginning, since an edit
 * is replayed on text from earlier records; a transcript that has grown gives the same sightings again, then more.
 */
export function* readPast(query: PastQuery): Generator<PastStep, void> {
  const reader = new Reader(query);
  for (const { bytes, end } of stretchesOf(query.transcript))
    yield { sightings: reader.sightingsIn(bytes), offset: end };
}

function idOf(...parts: readonly unknown[]): string {
  return sha256(Buffer.from(JSON.stringify(parts))).slice(0, 32);
}

class Reader {
  readonly #query: PastQuery;
  /** The session's own transcript, also where a subagent's is being read. */
  readonly #session: string;
  readonly #clues: readonly Clue[];
  /** By their spelling in the records; null if the file is not kept. */
  readonly #keptPaths = new Map<string, string | null>();
  readonly #files = new Map<string, FollowedFile>();
  /** A subagent's calls on kept files that have had no result yet. */
  readonly #calls = new Map<string, JsonObject>();
  /** Every snapshot lists the earlier backups again, and a resumed session may repeat records. */
  readonly #taken = new Set<string>();
  #launchFolder: string | null | undefined;

  constructor(query: PastQuery) {
    this.#query = query;
    const folder = path.dirname(query.transcript);
    const isSubagent = path.basename(folder) === 'subagents';
    this.#session = isSubagent ? `${path.dirname(folder)}.jsonl` : query.transcript;
    const isKept = (file: string): boolean => this.#keptPath(file) !== null;
    // `file_path` and `tool_use_id`.
    const ofSubagent: Clue[] = [
      { needle: Buffer.from('_path"'), wants: isKept },
      { needle: Buffer.from('_id"'), wants: (id) => this.#calls.has(id) },
    ];
    // These find `filePath` and a backup's `trackingPath`, which may be relative; the list of loaded instructions;
    // a subfolder's `contentDiffersFromDisk`; and a snapshot's `trackedFileBackups`.
    this.#clues = [
      { needle: Buffer.from('Path"'), wants: (file) => isKept(file) || (file !== '' && !path.isAbsolute(file)) },
      { needle: Buffer.from('[{"path') },
      { needle: Buffer.from('Disk"') },
      ...(isSubagent ? ofSubagent : [{ needle: Buffer.from('Backups') }]),
    ];
  }

  sightingsIn(bytes: Buffer): Sighting[] {
    const sightings: Sighting[] = [];
    for (const record of recordsWith(bytes, this.#clues)) {
      for (const backup of backupsIn(record)) sightings.push(...this.#ofBackup(backup));
      for (const statement of this.#statementsIn(record)) sightings.push(...this.#ofStatement(statement, record));
    }
    return sightings;
  }

  get #folder(): string | null {
    if (this.#launchFolder === undefined) {
      this.#launchFolder = launchFolderOf(this.#session) ?? launchFolderOf(this.#query.transcript);
    }
    return this.#launchFolder;
  }

  #keptPath(spelling: unknown): string | null {
    if (typeof spelling !== 'string') return null;
    if (!this.#keptPaths.has(spelling)) {
      const [file] = absolutePaths([spelling], this.#session);
      this.#keptPaths.set(spelling, file && this.#query.isKept(file) ? file : null);
    }
    return this.#keptPaths.get(spelling) ?? null;
  }

  #followed(file: string): FollowedFile {
    const followed = this.#files.get(file) ?? new FollowedFile();
    this.#files.set(file, followed);
    return followed;
  }

  #isNew(id: string): boolean {
    if (this.#taken.has(id)) return false;
    this.#taken.add(id);
    return true;
  }

  #statementsIn(record: JsonObject): Statement[] {
    const paired = blocksOf(record).flatMap((block) => {
      const id = asText(block.id ?? block.tool_use_id) ?? '';
      if (block.type === 'tool_use' && this.#keptPath(asObject(block.input)?.file_path)) this.#calls.set(id, block);
      const call = block.type === 'tool_result' && this.#calls.get(id);
      if (!call) return [];
      this.#calls.delete(id);
      return statementsInCall(call, block);
    });
    return record.toolUseResult === undefined && paired.length > 0 ? paired : statementsIn(record);
  }

  #ofBackup({ file: tracked, name, at, forWrite }: Backup): Sighting[] {
    const file = this.#keptPath(path.isAbsolute(tracked) ? tracked : path.join(this.#folder ?? '', tracked));
    if (!file) return [];
    const id = idOf(file, name, at);
    if (!this.#isNew(id)) return [];
    const bytes = name === null ? null : readBackup(this.#session, name);
    if (name !== null && !bytes) return [];
    return [{ ...this.#followed(file).backedUp(bytes, forWrite ? at : null), id, path: file, at, author: null }];
  }

  #ofStatement(statement: Statement, record: JsonObject): Sighting[] {
    const file = this.#keptPath(statement.file);
    const at = Date.parse(asText(record.timestamp) ?? '');
    if (!file || Number.isNaN(at)) return [];
    const id = idOf(file, asText(record.uuid), at, statement.type);
    if (!this.#isNew(id)) return [];
    const isChange = statement.type === 'write' || statement.type === 'edit';
    return this.#followed(file)
      .follow(statement, at)
      .map((state) => ({
        ...state,
        id: `${id}-${state.kind}`,
        path: file,
        // What a write replaced was there just before it.
        at: isChange && state.kind === 'seen' ? at - 1 : at,
        author: state.kind === 'written' ? this.#authorOf(record) : null,
      }));
  }

  #authorOf(record: JsonObject): Sighting['author'] {
    const session = asText(asObject(record.forkedFrom)?.sessionId ?? record.sessionId)?.slice(0, 100) ?? null;
    const origin = { session, file: this.#query.transcript, transcript: this.#session, folder: this.#folder };
    return authorOf(origin, this.#query.platform);
  }
}
