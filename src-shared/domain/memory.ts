/** What the Memory view shows: the stores, the projects and their notes. */
import { allBlocks, blocksOf } from '../text/blocks.ts';
import type { BlockKind } from '../text/blocks.ts';
import { closingLineOf } from '../text/closing.ts';
import { lineKey, splitLines } from '../text/lines.ts';
import type { IndexCut } from './loading.ts';
import type { Id, MemoryFile, Project } from './model.ts';
import type { Card } from './shelves.ts';

export interface MapRow {
  readonly scope: string;
  readonly where: string;
  readonly files: number;
}

export interface MapCard extends Card {
  /** None for what is in the cloud. */
  readonly rows: readonly MapRow[];
}

export type StoreMap = readonly MapCard[];

export interface TextToCopy {
  readonly text: string;
  /** How many lines were left out because they hold a key or token. */
  readonly linesWithKeys: number;
}

/** A folder in which Claude has worked. */
export interface WorkFolder {
  /** Names it in a request. */
  readonly key: string;
  readonly path: string;
  readonly shortPath: string;
  readonly name: string;
  readonly kind: 'root' | 'worktree' | 'subfolder';
}

export interface ProjectFolders extends Project {
  /** Those that exist, the root first. For a Cowork project, the folders attached to it. */
  readonly folders: readonly WorkFolder[];
  /** What Cowork's project list says for it. Empty for any other project. */
  readonly instructions: string;
}

/** A skill is listed once, and its files stand together on its page. */
export interface Skill {
  readonly name: string;
  /** It was made in a Cowork task, and goes with it. */
  readonly isOfTask: boolean;
  readonly isGone: boolean;
  /** SKILL.md first. Names are below the skill's folder. */
  readonly files: readonly { readonly id: Id; readonly name: string }[];
}

export interface SavedSkills {
  readonly paths: readonly string[];
  readonly warnings: readonly string[];
}

export interface NoteSummary {
  readonly skill: Skill | null;
  readonly file: MemoryFile;
  /** The heading that it is listed under. */
  readonly kind: string;
  readonly type: string | null;
  /** What a person would call it: from its frontmatter, its entry in the index, or its first heading. */
  readonly title: string;
  readonly description: string | null;
}

export interface Note extends NoteSummary {
  readonly at: string;
  /** Without frontmatter. Only the start of a very long text is sent. */
  readonly body: string;
  readonly truncated: boolean;
  /** Only for an index of Claude Code's. */
  readonly cut: IndexCut | null;
  /** How many lines of the body come before the cut, if there is one. */
  readonly loadedBodyLines: number | null;
  /** The links that lead to another note. A target is `[[name]]`, or what `linkTarget` gives. */
  readonly links: readonly { readonly target: string; readonly file: Id }[];
  readonly linkedFrom: readonly (MemoryFile & { readonly title: string })[];
}

/** A note as it was on an earlier day, or just before it was deleted. */
export interface PastNoteSummary extends NoteSummary {
  readonly past: {
    readonly version: Id;
    readonly isRebuilt: boolean;
    /** The file is not like this today. */
    readonly hasChanged: boolean;
    /** Null if the file exists today. */
    readonly deletedAt: string | null;
  };
}

export type PastNote = Note & PastNoteSummary;

export interface MemoryOnDay {
  readonly notes: readonly PastNoteSummary[];
  /** A Cowork project's. */
  readonly instructions: string;
  /** When the project's history begins, if that is after this day. */
  readonly beginsAt: string | null;
  /** Stillkept had not yet been started, so notes may be missing. */
  readonly isBeforeWatching: boolean;
}

export interface GraphNode {
  readonly key: string;
  /** Nothing in the index leads to an `unlisted` note. A `missing` one is the end of a dead link. */
  readonly kind: 'index' | 'note' | 'unlisted' | 'missing';
  readonly title: string;
  /** For a missing note, one that links to it. */
  readonly file: Id;
  readonly linksTo: readonly string[];
}

export type NoteGraph = readonly GraphNode[];

export const WIKI_LINK = /\[\[([^[\]\n|]{1,200}?)(?:\\?\|([^[\]\n]{1,200}))?\]\]/g;

/** An address without its fragment and its escapes. */
export function linkTarget(address: string): string {
  const file = address.replace(/#.*/s, '');
  try {
    return decodeURIComponent(file);
  } catch {
    return file;
  }
}

/** What can be shared on its own: a line, or a block such as code or a table, which makes sense only whole. */
export interface Passage {
  /** The place of its first line in the body. */
  readonly start: number;
  readonly lines: readonly string[];
}

const SHARED_WHOLE: readonly BlockKind[] = ['fence', 'indented-code', 'table', 'comment', 'heading'];

export function passagesOf(body: string): Passage[] {
  const lines = splitLines(body);
  const wholeBlocks = allBlocks(blocksOf(lines)).filter(({ kind }) => SHARED_WHOLE.includes(kind));
  const blockAt = new Map(wholeBlocks.map((block) => [block.start, block]));
  const passages: Passage[] = [];
  let start = 0;
  while (start < lines.length) {
    const block = blockAt.get(start);
    const end = block?.end ?? start + 1;
    const taken = [...lines.slice(start, end), ...(block ? closingLineOf(lines, block) : [])];
    if (taken.some((line) => lineKey(line))) passages.push({ start, lines: taken });
    start = end;
  }
  return passages;
}

/** Passages that were apart stay apart. */
export function joinPassages(passages: readonly Passage[]): string[] {
  return passages.flatMap(({ start, lines }, i) => {
    const before = passages[i - 1];
    const adjoins = !before || before.start + before.lines.length === start;
    const oneList = [before?.lines[0], lines[0]].every((line) => /^\s*(?:[-*+]|\d+[.)]) /.test(line ?? ''));
    return adjoins || oneList ? lines : ['', ...lines];
  });
}
