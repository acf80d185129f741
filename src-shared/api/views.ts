/** The answers of the API. */
import type { Id, IncidentKind, Level, MemoryFile, Suspect, Version } from '../domain/model.ts';

/** What `Status.degraded` says while no version is being stored at all. */
export const NOT_STORING = 'the history cannot be written';

/** One of Stillkept's own writes. */
export interface OperationSummary {
  readonly id: Id;
  readonly kind: string;
  readonly at: string;
  readonly paths: readonly string[];
  /** False again once its undo is undone. */
  readonly undone: boolean;
  /** What it did, in plain words: "Brought back 7 lines". */
  readonly title: string;
  readonly files: readonly MemoryFile[];
  /** Whether to offer Undo, which may still refuse because of what was written since. */
  readonly canUndo: boolean;
}

export type TimelineEntry =
  | {
      readonly type: 'version';
      readonly version: Version;
      readonly file: MemoryFile;
      readonly incident: { readonly id: Id; readonly kind: IncidentKind; readonly level: Level } | null;
      /** The operation that wrote this version. */
      readonly operation: OperationSummary | null;
    }
  /** The plugin refused a write that would have dropped this many lines, which its session never saw. */
  | {
      readonly type: 'prevented';
      readonly key: string;
      readonly at: string;
      readonly file: MemoryFile;
      readonly lines: number;
      readonly author: Suspect;
    }
  /** Stillkept was not running. */
  | { readonly type: 'gap'; readonly from: string; readonly to: string };

export interface TimelinePage {
  /** Newest first. */
  readonly entries: readonly TimelineEntry[];
  /** Pass as `before` for the next page; null at the end. */
  readonly next: Id | null;
}

export interface DayActivity {
  /** Local midnight. */
  readonly day: string;
  readonly changes: number;
  readonly losses: number;
  /** The day's last version, to jump to. */
  readonly latest: Id | null;
  /** The `before` of the timeline's page that begins with `latest`; null for the first page. */
  readonly before: Id | null;
}

export interface VersionText {
  readonly version: Version;
  readonly file: MemoryFile;
  readonly previous: Id | null;
  readonly text: string;
  readonly bytes: number;
  /** Only the start of a very long text is sent. */
  readonly truncated: boolean;
}

export type DiffRow =
  | {
      readonly type: 'same' | 'added' | 'removed';
      /** The line's number in the newer text, or in the older for a removed line. */
      readonly number: number;
      /** The line in pieces; `changed` marks the words that differ from the line that it replaces. */
      readonly parts: readonly { readonly text: string; readonly changed: boolean }[];
    }
  | { readonly type: 'skipped'; readonly lines: number };

export interface Diff {
  /** Empty when the texts differ only in encoding or line ends, or not at all. */
  readonly rows: readonly DiffRow[];
  readonly added: number;
  readonly removed: number;
  /** Only the first rows of a very large diff are sent. */
  readonly truncated: boolean;
}

export interface FilePreview {
  readonly path: string;
  /** The file that is really written, where a link leads elsewhere. */
  readonly realPath: string | null;
  readonly name: string;
  readonly action: 'create' | 'replace' | 'delete';
  readonly adds: readonly string[];
  readonly removes: readonly string[];
  /** Of the removed lines, those written after the loss or the version: what the user may not expect to go. */
  readonly discards: readonly string[];
  /** From what the file holds now to what it will hold. */
  readonly diff: Diff;
  /** What the file will hold. Of a long text only the start is sent, ending in "…"; the more files, the less of each. */
  readonly text: string;
}

export interface Preview {
  /** Empty when there is nothing left to do. */
  readonly files: readonly FilePreview[];
  readonly warnings: readonly string[];
  /** True when this must be shown before it is applied: many files, discarded text or a warning. */
  readonly askFirst: boolean;
  /** Pass to `repair`, which then refuses if any file has changed since. */
  readonly token: string;
}

export interface DryRun {
  /** `realPath` is as in a `FilePreview`; `diff` is a unified diff. */
  readonly writes: readonly { readonly path: string; readonly realPath: string | null; readonly diff: string }[];
  readonly notes: readonly string[];
}

export interface Outcome {
  /** Null when there was nothing to do. */
  readonly operation: Id | null;
  readonly paths: readonly string[];
  /** What a person should know about the result, such as a key that was left out. */
  readonly notes: readonly string[];
}

export interface CoworkTask {
  readonly copy: MemoryFile;
  readonly session: string;
  readonly title: string | null;
  readonly lastActiveAt: string | null;
  readonly archived: boolean;
  /** It will run unattended. */
  readonly scheduled: boolean;
  readonly nextRunAt: string | null;
}

/** Tasks whose copies say the same. */
export interface TaskGroup {
  /** One version that holds this text: the group's id, and what to compare with the shared file. */
  readonly version: Id;
  readonly current: boolean;
  /** Its place on the time axis: when the shared file had this text, or else when the oldest copy was written. */
  readonly at: string;
  /** Scheduled tasks first, then by last activity. */
  readonly tasks: readonly CoworkTask[];
  /** Lines of the shared file that would go if one of these tasks ran. */
  readonly missing: readonly string[];
  /** Lines that were removed from the shared file on purpose and would come back. */
  readonly removed: readonly string[];
  /** Every other line that the shared file lacks. */
  readonly onlyHere: readonly string[];
  /** Those of `onlyHere` that are probably newer than the shared file's text, or that a loss took. */
  readonly stranded: readonly string[];
}

export interface CoworkAccount {
  /** Null if the account has copies but has never had a shared file. */
  readonly shared: MemoryFile | null;
  /** The shared file's latest versions, oldest first. */
  readonly versions: readonly Version[];
  /** The current group first, then newest first. */
  readonly groups: readonly TaskGroup[];
}

export interface SearchHit {
  readonly path: string;
  readonly file: MemoryFile;
  readonly line: string;
  /** In a search by words, the pieces of the line that matched. */
  readonly words?: readonly string[];
  /** The latest version that holds the line. */
  readonly version: Id;
  /** A line that only another computer has is not current, and has not left either. */
  readonly current: boolean;
  readonly arrived: { readonly version: Id; readonly at: string };
  readonly left: { readonly version: Id; readonly at: string } | null;
}

export interface Verification {
  readonly ok: boolean;
  readonly checked: number;
  /** Versions whose bytes no longer match their hash. They are never restored. */
  readonly damaged: readonly { readonly version: Id; readonly path: string }[];
  /** If not, the database is set aside and salvaged. */
  readonly databaseSound: boolean;
}
