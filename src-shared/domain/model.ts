/** The domain's nouns, as the window, the tray and `--json` all see them. Times are ISO 8601. */
import type { Store } from './stores.ts';

export type Id = number;

/** A Claude Code repository or folder, or a Cowork project. */
export interface Project {
  readonly id: Id;
  readonly name: string;
  readonly product: 'code' | 'cowork';
  /** Null when only its memory is known, not where it lives. */
  readonly folder: string | null;
  readonly files: number;
}

export interface MemoryFile {
  readonly id: Id;
  /** As Claude addresses it: links are not resolved. */
  readonly path: string;
  readonly store: Store;
  /** What a person calls it within its project: "MEMORY.md", "Cowork shared memory". */
  readonly name: string;
  readonly project: { readonly id: Id; readonly name: string } | null;
  readonly latest: Id;
  /** Null once the file is deleted. */
  readonly sha256: string | null;
  /** Its rollbacks and stale overwrites are recovered without asking. */
  readonly guarded: boolean;
}

export interface Suspect {
  readonly session: string;
  readonly title: string | null;
  readonly certainty: 'known' | 'likely' | 'possible';
  /** The shell command that resumes a Claude Code session. */
  readonly resume?: string;
  /** The id of the session's subagent, if it was one. */
  readonly subagent?: string;
}

/** Subagents of one session work side by side, and overwrite each other as sessions do. */
export function isSameWriter(a: Suspect, b: Suspect | null): boolean {
  return a.session === b?.session && a.subagent === b.subagent;
}

export type LossKind = 'rollback' | 'stale-overwrite' | 'wiped' | 'deleted' | 'trimmed';

/** How a version came about: found at first sight, written by Stillkept or by git, an ordinary edit, or a loss. */
export type VersionVerdict = 'first' | 'own' | 'git' | 'edit' | LossKind;

/** Where a version was found: on disk, in Claude's transcripts, or in another history. */
export type VersionSource = 'watched' | 'transcript' | 'import';

export interface Version {
  readonly id: Id;
  readonly fileId: Id;
  readonly path: string;
  /** Null for a deletion. */
  readonly sha256: string | null;
  readonly at: string;
  readonly author: Suspect | null;
  /** Null for the moment in which the verdict waits for evidence. */
  readonly verdict: VersionVerdict | null;
  /** Lines added and removed since the file's previous version. */
  readonly added: number;
  readonly removed: number;
  /** The start of the first line that changed. */
  readonly gist: string;
  /** The operation that wrote it, if Stillkept did. */
  readonly operation: Id | null;
  /** Text in it was forgotten, so neither its bytes nor its hash are the original's. */
  readonly redacted: boolean;
  readonly source: VersionSource;
  /** False where its bytes are only as good as a transcript's. A deletion that is not exact was found at `at`, and made earlier. */
  readonly exact: boolean;
  /** Only what a session loaded of the file: no frontmatter or comments, and perhaps not its end. Never exact. */
  readonly loadedOnly: boolean;
}

export type DesktopKind = 'desktop-closed' | 'desktop-not-started' | 'approval-waiting' | 'bridge-down';
/** These last while a file is in some state. They lose no text, so they are never grouped with losses. */
export const STANDING_KINDS = ['index-overflow', 'secret'] as const;
export type IncidentKind = LossKind | (typeof STANDING_KINDS)[number] | DesktopKind | 'backup-overdue';

export function isStanding(kind: IncidentKind): boolean {
  return STANDING_KINDS.some((standing) => standing === kind);
}

export type Level = 'alert' | 'notice';

export interface IncidentFile {
  readonly path: string;
  readonly file: MemoryFile;
  /** The versions around the loss. */
  readonly before: Id;
  readonly after: Id;
  /** The first 5,000 of `lostCount`. */
  readonly lostLines: readonly string[];
  readonly lostCount: number;
  /** The places in `lostLines` of those that are in the file again. */
  readonly linesBack: readonly number[];
  /** Old lines that came back in their place. */
  readonly returnedLines: readonly string[];
}

/** The rule that reached a verdict; `wording.ts` puts each into words. */
export type Rule =
  | 'earlier-version'
  | 'older-copy'
  | 'removed-text-back'
  | 'own-undo'
  | 'own-lines'
  | 'past-the-cut'
  | 'key-written'
  | 'built-on-older'
  | 'emptied'
  | 'garbled'
  | 'wording-gone'
  | 'cut-off'
  | 'json-broken'
  | 'settings-gone'
  | 'wrong-code-page'
  | 'sentences-gone'
  | 'project-emptied'
  | 'frontmatter-lost'
  | 'link-replaced'
  | 'lesson-rejected'
  | 'worktree-removed'
  | 'large-part'
  | 'projects-gone'
  | 'project-archived'
  | 'file-deleted'
  | 'notes-deleted'
  | 'note-deleted'
  | 'definitions-deleted'
  | 'definition-deleted'
  | 'skill-part-deleted'
  | 'task-skill-gone'
  | 'task-skill-deleted'
  | 'project-removed'
  | 'desktop-gone'
  | 'desktop-absent'
  | 'approval-unanswered'
  | 'bridge-dropped'
  | 'no-backup';

export interface Incident {
  readonly id: Id;
  readonly kind: IncidentKind;
  readonly level: Level;
  readonly state: 'open' | 'resolved' | 'dismissed';
  readonly rule: Rule;
  readonly at: string;
  readonly closedAt: string | null;
  readonly files: readonly IncidentFile[];
  /** Likeliest first. */
  readonly suspects: readonly Suspect[];
  readonly details: IncidentDetails;
}

export interface IncidentDetails {
  /** When the text that came back was written, if that is known. */
  readonly backTo?: string;
  /** The operation that put the text back. */
  readonly repairedBy?: Id;
  /** The operation that undid its repair, and so opened it again. */
  readonly undoneBy?: Id;
  /** The guard is at work, has put the text back, or has left this to the user and says why. */
  readonly guard?: 'healing' | 'healed' | 'writer-persists' | 'git-busy' | 'in-doubt' | 'failed';
  /** Scheduled tasks that will not run while the desktop app is closed. */
  readonly missedTasks?: readonly { readonly name: string; readonly at: string }[];
  /** The approval that waits: its id in the desktop app's log, and the tool that it is for. */
  readonly approval?: { readonly id: string; readonly tool: string };
  /** A short hash of each key that was written, until the key is forgotten. */
  readonly keys?: readonly string[];
  /** All its files were forgotten. */
  readonly forgotten?: boolean;
  /** When the bridge came back. */
  readonly until?: string;
  /** The last good backup, which is overdue. */
  readonly backup?: { readonly folder: string; readonly at: string };
  /** It was found in the rebuilt past, from a time when Stillkept was not watching. */
  readonly alreadyLost?: boolean;
}

export interface Problem {
  readonly path: string;
  /** The cause and the next step, in plain words. */
  readonly message: string;
}

export type DesktopState = 'running' | 'closed' | 'unknown';

/** A standing notice: tasks that are likely to run hold old text. It goes when they are up to date. */
export interface StaleTasks {
  /** The account's shared file. */
  readonly file: Id;
  readonly scheduled: number;
  readonly recent: number;
  /** The task that is likeliest to write next. */
  readonly title: string | null;
  /** How many tasks `oldTasksOf` gives, whether or not they are likely to run. */
  readonly old: number;
  /** How many lines are stranded, how many tasks hold them, and the title of the first. */
  readonly stranded: { readonly lines: number; readonly tasks: number; readonly title: string | null };
}

export interface BackupStatus {
  /** Null until one is chosen. */
  readonly folder: string | null;
  readonly lastGood: BackedUp | null;
  /** Why the last try failed, as a sentence. */
  readonly failure: string | null;
  /** The backup still holds something that was forgotten here. */
  readonly holdsForgotten: boolean;
}

export interface BackedUp {
  readonly folder: string;
  readonly at: string;
  readonly versions: number;
  readonly bytes: number;
}

export interface Storage {
  /** The database file. */
  readonly path: string;
  readonly usedBytes: number;
  readonly capBytes: number;
  /** All that may be thinned is gone, and it is still too large. */
  readonly overCap: boolean;
  /** Grows whenever something is forgotten, so that whoever holds text in memory can drop it. */
  readonly forgettings: number;
}

export interface Status {
  readonly watching: boolean;
  /** While paused: a time, or "resumed". */
  readonly pausedUntil: string | null;
  /** Why changes are found late, by the backing scan, if they are. */
  readonly degraded: string | null;
  readonly files: number;
  readonly openIncidents: number;
  readonly desktop: DesktopState;
  /** Whether this computer holds Cowork data; without any, a closed desktop app is of no concern. */
  readonly usesCowork: boolean;
  readonly problems: readonly Problem[];
  /** Also among `problems`. */
  readonly settingsProblem: Problem | null;
  readonly storage: Storage;
  readonly backup: BackupStatus;
  readonly staleTasks: readonly StaleTasks[];
  /** Where memory was looked for. */
  readonly lookedIn: readonly { readonly label: string; readonly path: string; readonly found: boolean }[];
  /** Those of `openIncidents` that need attention. */
  readonly alerts: number;
}
