/** Follows Claude Code's transcripts: where each session was started, and what it has written lately. */
import path from 'node:path';
import type { Suspect } from '../../src-shared/domain/model.ts';
import { namesIn, readText, statOrNull } from '../system/files.ts';
import { asText, parseObject } from '../system/json.ts';
import { shellWord } from '../system/shell-word.ts';
import type { Memo } from './memo.ts';
import { absolutePaths } from './spaces.ts';
import { linesWith, readStretch } from './tail.ts';
import { doingsIn } from './write-records.ts';
import type { WriteRecord } from './write-records.ts';

const HEAD_SIZES = [2 ** 14, 2 ** 22];
/** Of a transcript that is new to Stillkept, and of one that has grown by more at once, only the end is read. */
const FIRST_TAIL = 2 ** 18;
const LONGEST_TAIL = 2 ** 23;
const DORMANT_MS = 7 * 86_400_000;
/** The place is saved this seldom while nothing is found, since transcripts grow many times a second. */
const UNSAVED_BYTES = 2 ** 20;
/** A subagent may work this long after its session last wrote. */
const SUBAGENT_MS = 6 * 3_600_000;

export interface Bookmark {
  /** The folder that the session was started in. */
  readonly folder: string | null;
  readonly offset: number;
}

export interface SessionWrite extends WriteRecord {
  readonly at: number;
  readonly author: Omit<Suspect, 'certainty'>;
}

export interface SessionActivity {
  readonly writes: readonly SessionWrite[];
  readonly refused: readonly string[];
  readonly loaded: readonly string[];
}

/** The first records do not carry it. */
export function launchFolderOf(transcript: string): string | null {
  for (const size of HEAD_SIZES) {
    for (const line of linesWith(readStretch(transcript, 0, size).bytes, '"cwd"')) {
      const [folder] = absolutePaths([parseObject(line)?.cwd], transcript);
      if (folder) return folder;
    }
  }
  return null;
}

/** A session is found only from the folder that it was started in. */
export function resumeCommand(session: string, folder: string | null, platform: NodeJS.Platform): string {
  const quoted = (word: string): string => shellWord(word, platform);
  const enter = folder ? `cd ${quoted(folder)}${platform === 'win32' ? ';' : ' &&'} ` : '';
  return `${enter}claude --resume ${quoted(session)}`;
}

interface Origin {
  /** As the record names it. */
  readonly session: string | null;
  /** The file that holds the record: the session's transcript, or a subagent's. */
  readonly file: string;
  readonly transcript: string;
  readonly folder: string | null;
}

export function authorOf(origin: Origin, platform: NodeJS.Platform): SessionWrite['author'] {
  const { file, transcript } = origin;
  const session = origin.session ?? path.basename(transcript, '.jsonl');
  const resume = resumeCommand(session, origin.folder, platform);
  if (file === transcript) return { session, title: null, resume };
  const type = asText(parseObject(readText(file.replace(/\.jsonl$/, '.meta.json')))?.agentType)?.slice(0, 80);
  const subagent = path.basename(file, '.jsonl').replace(/^agent-/, '');
  return { session, subagent, title: type ? `${type} subagent` : 'Subagent', resume };
}

export class Transcripts {
  readonly #saved: Memo<Bookmark>;
  readonly #platform: NodeJS.Platform;
  readonly #offsets = new Map<string, number>();
  readonly #activeAt = new Map<string, number>();

  constructor(saved: Memo<Bookmark>, platform: NodeJS.Platform) {
    this.#saved = saved;
    this.#platform = platform;
  }

  folderOf(transcript: string): string | null {
    return this.#saved.all.get(transcript)?.folder ?? null;
  }

  folderOfSession(session: string): string | null {
    const transcript = [...this.#saved.all.keys()].find((each) => path.basename(each) === `${session}.jsonl`);
    return transcript ? this.folderOf(transcript) : null;
  }

  /** Reads what a session's transcript has gained. */
  follow(transcript: string): SessionActivity | null {
    return this.#read(transcript, transcript);
  }

  /** The same for the subagents of sessions that were active around `time`. Their folders are many, and not watched. */
  followSubagents(time: number): SessionActivity[] {
    return [...this.#activeAt].flatMap(([transcript, activeAt]) => {
      if (time - activeAt >= SUBAGENT_MS) return [];
      const folder = path.join(transcript.replace(/\.jsonl$/, ''), 'subagents');
      const names = statOrNull(folder) ? namesIn(folder) : [];
      return names.flatMap(
        (name) => (name.endsWith('.jsonl') && this.#read(path.join(folder, name), transcript)) || [],
      );
    });
  }

  #read(file: string, transcript: string): SessionActivity | null {
    const stats = statOrNull(file);
    if (!stats?.isFile()) return this.#drop(file);
    if (file === transcript) this.#activeAt.set(file, stats.mtimeMs);
    const saved = this.#saved.all.get(file);
    const known = this.#offsets.get(file) ?? saved?.offset;
    if (known === stats.size) return null;
    const isNew = known === undefined || known > stats.size;
    const firstTail = Date.now() - stats.mtimeMs < DORMANT_MS ? FIRST_TAIL : 0;
    const start = Math.max(isNew ? 0 : known, stats.size - (isNew ? firstTail : LONGEST_TAIL));
    const { bytes, end } = readStretch(file, start, LONGEST_TAIL);
    const { writes, refused, loaded } = doingsIn(bytes, file);
    const folder = this.folderOf(transcript) ?? launchFolderOf(transcript);
    const isWorthSaving = !this.#offsets.has(file) || writes.length > 0 || end - (saved?.offset ?? 0) > UNSAVED_BYTES;
    if (isWorthSaving || folder !== saved?.folder) this.#saved.set(file, { folder, offset: end });
    this.#offsets.set(file, end);
    const dated = writes.map((write) => ({
      ...write,
      at: write.at ?? stats.mtimeMs,
      author: authorOf({ session: write.session, file, transcript, folder }, this.#platform),
    }));
    return { writes: dated, refused, loaded };
  }

  #drop(file: string): null {
    this.#saved.delete(file);
    this.#offsets.delete(file);
    this.#activeAt.delete(file);
    return null;
  }
}
