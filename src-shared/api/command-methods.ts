/** What commands need beyond the window's methods: paths as input, whole lists and exact text. */
import * as z from 'zod/mini';
import type { Loading } from '../domain/loading.ts';
import type { Incident, MemoryFile, Version } from '../domain/model.ts';
import type { Forgotten } from '../domain/storage.ts';
import { id, index, reads, takes } from './method.ts';
import { repair } from './repair.ts';
import type { DryRun, Outcome, SearchHit } from './views.ts';

const MAIN_ONLY = { mainOnly: true };
const EXACT_ONLY = { mainOnly: true, exactOnly: true };

const commandRepair = z.discriminatedUnion('kind', [
  ...repair.def.options,
  /** Puts a removed worktree's or project's text into any folder. */
  z.object({ kind: z.literal('recover-into-path'), incident: id, folder: z.string() }),
  /** Puts a file, or all the files in a folder, back to a time in milliseconds. */
  z.object({ kind: z.literal('restore-path'), path: z.string(), at: z.int() }),
  /** Copies a memory folder to where a project reads it. */
  z.object({ kind: z.literal('relink-paths'), memory: z.string(), project: z.string() }),
]);
export type CommandRepair = z.infer<typeof commandRepair>;

/** Each field narrows it. */
const logQuery = {
  /** A file or a folder. */
  path: z.optional(z.string()),
  /** A project’s folder, with its auto memory. */
  folder: z.optional(z.string()),
  since: z.optional(z.int()),
  /** Part of a session's title or id, or `claude`, or `stillkept`. */
  author: z.optional(z.string()),
  limit: z.optional(index),
};

export interface Keeping {
  readonly path: string;
  /** False for a file that was kept already. */
  readonly changed: boolean;
}

export const commandMethods = {
  /** Every file that is on disk, task copies included. */
  presentFiles: reads({}, MAIN_ONLY).returns<readonly MemoryFile[]>(),
  /** It refuses a folder, and a path that has no history. */
  fileAt: reads({ path: z.string() }, MAIN_ONLY).returns<MemoryFile>(),
  /** The files in a folder and its auto memory, deleted ones too. */
  filesOfProject: reads({ folder: z.string() }, MAIN_ONLY).returns<readonly MemoryFile[]>(),
  /** Newest first. */
  log: reads(logQuery, MAIN_ONLY).returns<readonly Version[]>(),
  /** The open ones, then all others; each newest first. */
  allIncidents: reads({}, MAIN_ONLY).returns<readonly Incident[]>(),
  /** Every hit, with one for each task copy. */
  searchAll: reads({ text: z.string() }, MAIN_ONLY).returns<readonly SearchHit[]>(),
  /** The lines that hold the words of `text`, in any order and form, best first. */
  searchWords: reads({ text: z.string(), project: z.optional(id), limit: z.optional(id) }, MAIN_ONLY).returns<
    readonly SearchHit[]
  >(),
  loadsIn: reads({ folder: z.string() }, MAIN_ONLY).returns<Loading>(),
  /** `bytes` is null for a deletion. */
  bytes: reads({ version: id }, EXACT_ONLY).returns<{ version: Version; bytes: Uint8Array | null }>(),
  /** Without `from`, compares with the file's previous version. */
  unifiedDiff: reads({ from: z.optional(id), to: id }, EXACT_ONLY).returns<string>(),
  forgetPath: takes({ path: z.string() }, MAIN_ONLY).returns<Forgotten>(),
  keep: takes({ path: z.string() }, MAIN_ONLY).returns<Keeping>(),
  stopKeeping: takes({ path: z.string() }, MAIN_ONLY).returns<Keeping>(),
  dryRun: takes({ repair: commandRepair }, EXACT_ONLY).returns<DryRun>(),
  /** Nobody sees a preview first, so with `refuseForgotten` it refuses where the window would warn of forgotten text. */
  carryOut: takes({ repair: commandRepair, refuseForgotten: z.boolean() }, MAIN_ONLY).returns<Outcome>(),
};

export type CommandMethodName = keyof typeof commandMethods;
