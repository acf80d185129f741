/** What a command is, and the checks on its arguments. */
import type { Api } from '../../src-shared/api/methods.ts';
import type { Id } from '../../src-shared/domain/model.ts';

/** Exit status 2. */
export class UsageError extends Error {}

export interface Answer {
  readonly json: unknown;
  /** For a person: lines, or a file's exact bytes. A line end inside a line is not printed as one. */
  readonly text: readonly string[] | Uint8Array;
  readonly failed?: boolean;
}

export type Flags = Readonly<Record<string, string | boolean | undefined>>;
export type Job = (api: Api) => Answer | Promise<Answer>;

export interface Command {
  /** Each form that it takes, with what that does. */
  readonly help: Readonly<Record<string, string>>;
  readonly flags?: Readonly<Record<string, { readonly type: 'string' | 'boolean' }>>;
  /** The fewest and the most arguments. */
  readonly takes: readonly [number, number];
  /** Checks the arguments before anything is opened or scanned. */
  prepare(args: readonly string[], flags: Flags): Job | Promise<Job>;
}

export function idFrom(text: string | undefined, what: string): Id {
  if (!/^[1-9]\d{0,14}$/.test(text ?? '')) throw new UsageError(`“${text}” is not the number of ${what}.`);
  return Number(text);
}

/** Only ISO 8601 is taken, since 01/02/2026 is two different days. Without a zone it is local time. */
export function timeFrom(text: string): number {
  const [, day, clock = '00:00', zone = ''] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/.exec(text) ?? [];
  const time = Date.parse(`${day}T${clock}${zone}`);
  const isRealDay = !Number.isNaN(time) && new Date(`${day}T00:00Z`).toISOString().startsWith(day ?? '');
  if (!isRealDay) throw new UsageError(`“${text}” is not a time. Write it like 2026-03-01T09:30.`);
  return time;
}
