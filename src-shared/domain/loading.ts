/** What a Claude Code session loads when it starts in a folder, what it leaves out, and why. */
import { count } from '../wording/phrases.ts';
import type { Id } from './model.ts';

export const INDEX_LINES = 200;
/** In UTF-16 code units, as are all sizes here. */
export const INDEX_CHARACTERS = 25_000;
export const IMPORT_HOPS = 4;

/** Where Claude stops reading a `MEMORY.md`. */
export interface IndexCut {
  readonly loadedLines: number;
  /** The lines that count toward the limit, loaded or not. */
  readonly totalLines: number;
  readonly loadedCharacters: number;
  /** The lines past the limit, as they stand in the file. A first line that is too long is given whole. */
  readonly past: readonly string[];
  /** From 1, in the file itself: frontmatter and comments are counted. */
  readonly firstCutLine: number | null;
  /** The limit that made the cut. `file` is the 4 MiB beyond which nothing loads. */
  readonly limit: 'lines' | 'characters' | 'file' | null;
  readonly linesLeft: number;
  readonly charactersLeft: number;
  /** Claude is told to shrink an index of this size. */
  readonly nearLimit: boolean;
}

export type LoadKind = 'managed' | 'user' | 'project' | 'local' | 'auto';

interface Listed {
  readonly path: string;
  /** Set in answers for the window, if the history keeps this file. */
  readonly file?: Id;
}

export interface LoadedFile extends Listed {
  readonly kind: LoadKind;
  readonly loadedLines: number;
  readonly totalLines: number;
  /** The characters that reach Claude. */
  readonly size: number;
  readonly importedBy: string | null;
  /** Only for `MEMORY.md`. */
  readonly cut: IndexCut | null;
}

export type When =
  | { readonly type: 'paths'; readonly patterns: readonly string[] }
  | { readonly type: 'subfolder'; readonly folder: string };

export interface LaterFile extends Listed {
  readonly when: When;
}

export interface AgentIndex extends Listed {
  readonly name: string;
  readonly scope: 'user' | 'project' | 'local';
  readonly cut: IndexCut;
}

export type SkipReason =
  | 'import-missing'
  | 'import-too-deep'
  | 'import-punctuation'
  | 'not-text'
  | 'outside-not-approved'
  | 'excluded'
  | 'agents-md-suppressed'
  | 'main-checkout'
  | 'too-large'
  | 'unreadable'
  | 'empty'
  | 'never-loaded-name'
  /** The file is in `files` too: it is sent, but as nonsense. */
  | 'utf-16'
  | 'auto-memory-off'
  | 'all-off';

/** A mention such as `@alice` or `@scope/package` that names no file is not listed. */
export interface SkippedFile extends Listed {
  readonly reason: SkipReason;
  readonly importedBy: string | null;
  /** The file that suppresses it, the pattern that excludes it, or why it cannot be read. */
  readonly detail: string | null;
}

/** A setting or a variable, with the settings file that holds it; without one it comes from the environment. */
export interface Switch {
  readonly name: string;
  readonly settingsFile: string | null;
}

export interface BrokenSettings {
  readonly path: string;
  /** A clause that follows "because". */
  readonly cause: string;
}

export interface Loading {
  /** The launch folder, with links resolved. */
  readonly folder: string;
  /** The folder whose memory it reads: itself, or its repository. */
  readonly root: string;
  /** Null while auto memory is off. */
  readonly memoryDir: string | null;
  readonly autoMemoryOff: Switch | null;
  readonly brokenSettings: readonly BrokenSettings[];
  /** In the order that Claude reads them. */
  readonly files: readonly LoadedFile[];
  readonly later: readonly LaterFile[];
  /** False if the search of subfolders was skipped or gave up. */
  readonly laterIsComplete: boolean;
  readonly agents: readonly AgentIndex[];
  readonly skipped: readonly SkippedFile[];
}

export interface ProjectLoading {
  /** The project's own folder, then the other launch folders and worktrees that are known and still exist. */
  readonly folders: readonly string[];
  readonly loading: Loading;
}

export const KIND_NAMES: Readonly<Record<LoadKind, string>> = {
  managed: 'Organisation',
  user: 'Yours',
  project: 'Project',
  local: 'Private',
  auto: 'Auto memory',
};

export function whySkipped({ reason, detail }: Pick<SkippedFile, 'reason' | 'detail'>): string {
  switch (reason) {
    case 'import-missing':
      return 'It is imported, but there is no such file.';
    case 'import-too-deep':
      return `Claude follows imports only ${IMPORT_HOPS} files deep.`;
    case 'import-punctuation':
      return `Claude takes the mark at the end of @${detail} as part of the name. Put a space before it.`;
    case 'not-text':
      return 'Claude imports only text files, not folders or other types of file.';
    case 'outside-not-approved':
      return 'It is outside the folder that Claude starts in, and outside files are not approved for this project.';
    case 'excluded':
      return `The claudeMdExcludes setting leaves it out, with the pattern ${detail}.`;
    case 'agents-md-suppressed':
      return `Claude reads AGENTS.md only where there is no CLAUDE.md, and here it finds ${detail}.`;
    case 'main-checkout':
      return 'It belongs to the main checkout, and this worktree uses its own copy.';
    case 'too-large':
      return 'It is larger than 4 MiB, so Claude skips all of it.';
    case 'unreadable':
      return `It cannot be read, because ${detail}.`;
    case 'empty':
      return 'It is empty, apart from any settings at its top and comments.';
    case 'never-loaded-name':
      return 'Claude does not look for a file of this name in this place.';
    case 'utf-16':
      return 'It is saved as UTF-16, so it reaches Claude garbled. Save it as UTF-8.';
    case 'auto-memory-off':
      return 'Auto memory is turned off.';
    case 'all-off':
      return 'CLAUDE_CODE_DISABLE_CLAUDE_MDS turns off all instructions and memory.';
  }
}

export function whenLoaded(when: When): string {
  return when.type === 'paths'
    ? `When Claude reads a file that matches ${when.patterns.join(', ')}.`
    : `When Claude reads or writes a file in ${when.folder}.`;
}

export function whyOff({ name, settingsFile }: Switch): string {
  return `Auto memory is turned off by ${name} in ${settingsFile ?? 'the environment'}.`;
}

export function describeCut(cut: IndexCut): string {
  if (cut.firstCutLine === null) {
    return `Room for ${count(cut.linesLeft, 'more line')} or ${count(cut.charactersLeft, 'character')}.`;
  }
  const limits = { lines: count(INDEX_LINES, 'line'), characters: count(INDEX_CHARACTERS, 'character'), file: '4 MiB' };
  const limit = limits[cut.limit ?? 'lines'];
  return `Cut at line ${cut.firstCutLine}: ${count(cut.past.length, 'line')} past the limit of ${limit}.`;
}
