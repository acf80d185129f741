/** Cowork's session records. They also hold an e-mail address, prompts and server settings, none of which is kept. */
import path from 'node:path';
import { readText, signatureOf, statOrNull } from '../system/files.ts';
import { asList, asText, parseObject } from '../system/json.ts';
import type { Place } from './layout.ts';
import type { Memo } from './memo.ts';
import { absolutePaths } from './spaces.ts';

const LARGEST_RECORD = 64 * 2 ** 20;
const LONGEST_TITLE = 200;

export interface CoworkSession {
  readonly id: string;
  readonly title: string | null;
  readonly lastActiveAt: number | null;
  readonly archived: boolean;
  readonly scheduledTask: string | null;
  readonly folders: readonly string[];
}

export type RememberedSession = CoworkSession & { readonly signature: string };

export function accountOf({ anchor, segments }: Place): string {
  return path.join(anchor.path, ...segments.slice(0, 2));
}

export function sharedFileOf(account: string): string {
  return path.join(account, 'memory', 'CLAUDE.md');
}

export class CoworkSessions {
  readonly #memo: Memo<RememberedSession>;
  /** Records by the folder that holds their session's copy: the record's name, or the first 8 digits of its id. */
  readonly #records = new Map<string, string>();

  constructor(memo: Memo<RememberedSession>) {
    this.#memo = memo;
    for (const record of memo.all.keys()) this.notice(record);
  }

  get any(): boolean {
    return this.#records.size > 0;
  }

  get lastActiveAt(): number {
    return Array.from(this.#memo.all.values()).reduce((latest, each) => Math.max(latest, each.lastActiveAt ?? 0), 0);
  }

  titleOf(id: string): string | null {
    return Array.from(this.#memo.all.values()).find((session) => session.id === id)?.title ?? null;
  }

  notice(record: string): void {
    const [, short] = /^local_([0-9a-f]{8})/i.exec(path.basename(record)) ?? [];
    if (short) this.#records.set(path.join(path.dirname(record), short), record);
  }

  /** Parses the record only if it has changed; one that is gone or broken keeps what was last known. */
  read(record: string): CoworkSession {
    const stats = statOrNull(record);
    const known = this.#memo.all.get(record);
    if (!stats || known?.signature === signatureOf(stats)) return known ?? unknownSession(record);
    const fields = parseObject(readText(record, LARGEST_RECORD));
    const session: CoworkSession = fields
      ? {
          id: asText(fields.sessionId) ?? unknownSession(record).id,
          title: asText(fields.title)?.slice(0, LONGEST_TITLE) ?? null,
          lastActiveAt: [fields.lastActivityAt, fields.createdAt].find(isTime) ?? null,
          archived: fields.isArchived === true,
          scheduledTask: asText(fields.scheduledTaskId),
          folders: absolutePaths(asList(fields.userSelectedFolders)),
        }
      : (known ?? unknownSession(record));
    this.#memo.set(record, { ...session, signature: signatureOf(stats) });
    return session;
  }

  /** The session that owns a copy, up to date. */
  ofCopy(copy: string): CoworkSession {
    return this.read(this.#recordOf(copy));
  }

  /** The same, as last read: never slow. */
  rememberedOfCopy(copy: string): CoworkSession {
    const record = this.#recordOf(copy);
    return this.#memo.all.get(record) ?? unknownSession(record);
  }

  /** A guess at the last activity that costs no parsing: records can be megabytes each. */
  roughActivity(copy: string): number {
    const record = this.#recordOf(copy);
    const stats = statOrNull(record);
    const known = this.#memo.all.get(record);
    return stats && known?.signature !== signatureOf(stats) ? stats.mtimeMs : (known?.lastActiveAt ?? 0);
  }

  #recordOf(copy: string): string {
    const folder = path.dirname(path.dirname(copy));
    return this.#records.get(folder) ?? `${folder}.json`;
  }
}

function isTime(value: unknown): value is number {
  return typeof value === 'number' && !Number.isNaN(new Date(value).getTime());
}

function unknownSession(record: string): CoworkSession {
  const id = path.basename(record, '.json');
  return { id, title: null, lastActiveAt: null, archived: false, scheduledTask: null, folders: [] };
}
