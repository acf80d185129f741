/** What a command is, and the checks on its arguments. */
import type { Api } from '../../src-shared/api/methods.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import type { Line } from './terminal.ts';

/** Exit status 2. */
export class UsageError extends Error {}

export interface Answer {
  readonly json: unknown;
  /** For a person: lines, or a file's exact bytes. A line end inside a line is not printed as one. */
  readonly text: readonly Line[] | Uint8Array;
  readonly failed?: boolean;
}

/** By their long names, in camel case. */
export type Flags = Readonly<Record<string, string | readonly string[] | boolean | undefined>>;
export type Job = (api: Api) => Answer | Promise<Answer>;

/** What the parser, the help and the completions know of a command. */
export interface Description {
  readonly summary: string;
  /** Its arguments, as in `<required> [optional] [several...]`. */
  readonly takes?: string;
  /** Each flag, as in `-n, --max-count <number>`, with what it does. */
  readonly flags?: Readonly<Record<string, string>>;
  /** Those of its flags that may be given several times, and come as a list. */
  readonly repeatable?: readonly string[];
  /** What follows `stillkept`, with what that does. */
  readonly examples: Readonly<Record<string, string>>;
}

/** It asks the engine, and prints the answer. */
export interface Command extends Description {
  /** Checks the arguments before anything is opened or scanned. */
  prepare(args: readonly string[], flags: Flags): Job | Promise<Job>;
}

/** It prints for itself, and resolves to the exit status. */
export interface StandaloneCommand extends Description {
  run(args: readonly string[], flags: Flags): number | Promise<number>;
}

export function idFrom(text: string | undefined, what: string): Id {
  if (!/^[1-9]\d{0,14}$/.test(text ?? '')) throw new UsageError(`“${text}” is not the number of ${what}.`);
  return Number(text);
}
