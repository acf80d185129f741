/** The allow-list: which paths are memory, which only say where memory is, and which folders lead to either. */
import path from 'node:path';
import { STORE_IDS, STORES } from '../../src-shared/domain/stores.ts';
import type { AnchorKind, Store } from '../../src-shared/domain/stores.ts';
import { isSkillFileName, isSkillFolderName } from './skill-files.ts';

/** A file that is read for a few facts and never stored. */
export type Clue = 'state' | 'settings' | 'transcript' | 'record' | 'schedule';

const CLUES: Readonly<Partial<Record<AnchorKind, Readonly<Record<string, Clue>>>>> = {
  config: { 'projects/*/*.jsonl': 'transcript', 'settings.json': 'settings' },
  project: { '.claude/settings.json': 'settings', '.claude/settings.local.json': 'settings' },
  cowork: {
    '<id>/<id>/local_*.json': 'record',
    '<id>/<id>/agent/local_*.json': 'record',
    '<id>/<id>/scheduled-tasks.json': 'schedule',
  },
  state: { '': 'state' },
};

const PLACEHOLDERS: Readonly<Record<string, string>> = {
  '<id>': '[0-9a-fA-F]{8}(?:(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12})?',
  '<session>': 'local_(?!.*\\.json(?:\\.|$)).+|[0-9a-fA-F]{8}',
};

export const DEEPEST_FOLDER = 16;
const RECENT_FOLDERS = 64;

/** How far an anchor that a project controls may lead. `trust.ts` applies it. */
export interface Confinement {
  /** What counts as inside the project. */
  readonly folders: readonly string[];
  /** The user has told Claude Code that the project may load files from outside. */
  readonly isApproved: boolean;
  /** For a memory folder: the project's local settings chose it. */
  readonly isLocalChoice?: true | undefined;
}

/** A folder, or a single file, from which patterns hang. Plain data, so that it can cross to the watching thread. */
export interface Anchor {
  /** A `retired` one is a hole in another anchor: no pattern leads into it. */
  readonly kind: AnchorKind;
  readonly path: string;
  /** For a single file, the path of the anchor that it belongs to. */
  readonly owner?: string;
  /** Absent for what is the user's own. */
  readonly confinement?: Confinement;
}

export interface Place {
  readonly store: Store;
  readonly anchor: Anchor;
  /** The path's segments below the anchor. */
  readonly segments: readonly string[];
  /** The folder from which the pattern takes any depth, else the file's own: a memory folder, a rules folder. */
  readonly folder: string;
  /** It is a skill's file that no other store wants, and is left out if it is large or binary. */
  readonly isSmallTextOnly: boolean;
}

/** The project's folder, or Claude's, that a file belongs to. */
export function rootOf({ anchor }: Place): string {
  return anchor.owner ?? anchor.path;
}

const IN_USERS_FOLDERS: ReadonlySet<AnchorKind> = new Set(['project', 'parent', 'subfolder', 'imported']);

/** The folders of Claude and of other programs come and go. A project is the user's, and when it goes they meant it. */
export function usersFolderOf(place: Place): string | null {
  const { kind, path: anchor, owner } = place.anchor;
  if (!IN_USERS_FOLDERS.has(kind)) return null;
  if (owner === undefined) return anchor;
  return anchor.startsWith(owner + path.sep) ? owner : place.folder;
}

interface Pattern {
  readonly role: Store | Clue;
  readonly fixed: readonly RegExp[];
  /** The file name that may come at any depth below the fixed part. */
  readonly deep: RegExp | null;
}

/** A pattern whose start a path matches, `depth` segments below the anchor. */
interface Prefix {
  readonly anchor: Anchor;
  readonly pattern: Pattern;
  readonly depth: number;
}

export interface PathRole {
  readonly place: Place | null;
  readonly clue: Clue | null;
  /** If it is a folder, it is worth entering. */
  readonly leadsOn: boolean;
  /** It is at or below a folder from which a pattern takes any depth. */
  readonly isInTree: boolean;
}

/** One way in which a store's pattern leads to a path. */
export interface Route {
  readonly anchor: Anchor;
  readonly store: Store;
  /** As a file, the path belongs to the store. */
  readonly isMatch: boolean;
  readonly leadsOn: boolean;
  /** The folder, at or above the path, from which the pattern takes any depth. */
  readonly tree: string | null;
}

function compile(glob: string, role: Store | Clue, flags: string): Pattern {
  const segment = (text: string): RegExp =>
    new RegExp(`^(?:${PLACEHOLDERS[text] ?? text.replaceAll('.', '\\.').replaceAll('*', '.*')})$`, flags);
  const [fixed = '', deep] = glob.split(/\/?\*\*\//);
  return { role, fixed: fixed ? fixed.split('/').map(segment) : [], deep: deep ? segment(deep) : null };
}

function patternsBelow(kind: AnchorKind, flags: string): Pattern[] {
  const stores = STORE_IDS.flatMap((store) =>
    (STORES[store].patterns[kind] ?? []).map((glob) => compile(glob, store, flags)),
  );
  const clues = Object.entries(CLUES[kind] ?? {}).map(([glob, clue]) => compile(glob, clue, flags));
  return [...stores, ...clues];
}

function isStore(role: Store | Clue): role is Store {
  return Object.hasOwn(STORES, role);
}

function isMatch({ pattern: { role, fixed, deep }, depth }: Prefix, name: string): boolean {
  if (role === 'skills') return isSkillFileName(name, depth - fixed.length);
  return deep ? depth > fixed.length && deep.test(name) : depth === fixed.length;
}

/** By its name, a folder among the skills is no part of one. */
function isBarred({ pattern: { role, fixed }, depth }: Prefix, name: string): boolean {
  return role === 'skills' && depth > fixed.length && !isSkillFolderName(name, depth - fixed.length);
}

function leadsOn(prefix: Prefix, name: string): boolean {
  const { depth } = prefix;
  const { fixed, deep } = prefix.pattern;
  if (!deep) return depth < fixed.length;
  if (isBarred(prefix, name)) return false;
  return depth - fixed.length <= DEEPEST_FOLDER && (depth === 0 || name !== '.git');
}

function isInTree({ pattern: { fixed, deep }, depth }: Prefix): boolean {
  return deep !== null && depth >= fixed.length;
}

export class Layout {
  readonly anchors: readonly Anchor[];
  readonly #byPath: ReadonlyMap<string, readonly Anchor[]>;
  readonly #patterns: ReadonlyMap<string, readonly Pattern[]>;
  readonly #paths: path.PlatformPath;
  /** A walk asks about one folder's entries in a row, and all of them share the way there. */
  readonly #recent = new Map<string, readonly Prefix[]>();

  constructor(anchors: readonly Anchor[], platform: NodeJS.Platform) {
    const flags = platform === 'linux' ? 's' : 'si';
    this.anchors = anchors;
    this.#byPath = Map.groupBy(anchors, (anchor) => anchor.path);
    this.#paths = platform === 'win32' ? path.win32 : path.posix;
    const kinds = new Set(anchors.map((anchor) => anchor.kind));
    this.#patterns = new Map(Array.from(kinds, (kind) => [kind, patternsBelow(kind, flags)]));
  }

  placeOf(file: string): Place | null {
    return this.sight(file).place;
  }

  /** Judges by the path alone. Where several stores match, the first in the contract's order wins. */
  sight(file: string): PathRole {
    const name = this.#nameOf(file);
    const prefixes = this.#prefixesOf(file);
    let place: Place | null = null;
    let clue: Clue | null = null;
    for (const prefix of prefixes) {
      if (!isMatch(prefix, name)) continue;
      const { role } = prefix.pattern;
      if (!isStore(role)) clue = role;
      else if (!place || STORE_IDS.indexOf(role) < STORE_IDS.indexOf(place.store))
        place = this.#place(file, role, prefix);
    }
    const isChosen = prefixes.some(({ anchor }) => anchor.kind === 'chosen');
    return {
      place: place && isChosen ? { ...place, isSmallTextOnly: false } : place,
      clue,
      leadsOn: prefixes.some((prefix) => leadsOn(prefix, name)),
      isInTree: prefixes.some((prefix) => isInTree(prefix) && !isBarred(prefix, name)),
    };
  }

  routesTo(file: string): Route[] {
    const name = this.#nameOf(file);
    return this.#prefixesOf(file).flatMap((prefix) => {
      const { role: store } = prefix.pattern;
      if (!isStore(store)) return [];
      const tree = this.#treeOf(file, prefix);
      return { anchor: prefix.anchor, store, isMatch: isMatch(prefix, name), leadsOn: leadsOn(prefix, name), tree };
    });
  }

  #place(file: string, store: Store, prefix: Prefix): Place {
    const { anchor, depth } = prefix;
    const folder = this.#treeOf(file, prefix) ?? this.#paths.dirname(file);
    const segments = depth ? file.split(this.#paths.sep).slice(-depth) : [];
    return { store, anchor, segments, folder, isSmallTextOnly: store === 'skills' };
  }

  #treeOf(file: string, prefix: Prefix): string | null {
    if (!isInTree(prefix)) return null;
    let tree = file;
    for (let depth = prefix.depth; depth > prefix.pattern.fixed.length; depth--) tree = this.#paths.dirname(tree);
    return tree;
  }

  #nameOf(file: string): string {
    return file.slice(file.lastIndexOf(this.#paths.sep) + 1);
  }

  /** The patterns that a path has not strayed from, those of the nearest anchor first. */
  #prefixesOf(file: string): Prefix[] {
    const prefixes: Prefix[] = [];
    for (const anchor of this.#byPath.get(file) ?? []) {
      if (anchor.kind === 'retired') return [];
      for (const pattern of this.#patterns.get(anchor.kind) ?? []) prefixes.push({ anchor, pattern, depth: 0 });
    }
    const folder = this.#paths.dirname(file);
    const name = this.#nameOf(file);
    if (folder === file) return prefixes;
    for (const { anchor, pattern, depth } of this.#prefixesOfFolder(folder))
      if (pattern.fixed[depth]?.test(name) ?? pattern.deep) prefixes.push({ anchor, pattern, depth: depth + 1 });
    return prefixes;
  }

  #prefixesOfFolder(folder: string): readonly Prefix[] {
    if (this.#recent.size > RECENT_FOLDERS) this.#recent.clear();
    const name = this.#nameOf(folder);
    const prefixes = this.#recent.get(folder) ?? this.#prefixesOf(folder).filter((prefix) => !isBarred(prefix, name));
    this.#recent.set(folder, prefixes);
    return prefixes;
  }
}

/** The file that a temporary file becomes, if its name shows that Claude Code is writing it. */
export function claudeWriteTarget(temporary: string): string | null {
  return /^(.+)\.tmp\.\d+\.[0-9a-f]{12}$/s.exec(temporary)?.[1] ?? null;
}
