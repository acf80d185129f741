/** The allow-list: which paths are memory, which only say where memory is, and which folders lead to either. */
import path from 'node:path';
import { STORE_IDS, STORES } from '../../src-shared/domain/stores.ts';
import type { AnchorKind, Store } from '../../src-shared/domain/stores.ts';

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

const DEEPEST_FOLDER = 16;
const RECENT_FOLDERS = 64;

/** A folder, or a single file, from which patterns hang. Plain data, so that it can cross to the watching thread. */
export interface Anchor {
  /** A `retired` one is a hole in another anchor: no pattern leads into it. */
  readonly kind: AnchorKind;
  readonly path: string;
  /** For a single file, the path of the anchor that it belongs to. */
  readonly owner?: string;
}

export interface Place {
  readonly store: Store;
  readonly anchor: Anchor;
  /** The path's segments below the anchor. */
  readonly segments: readonly string[];
  /** The folder from which the pattern takes any depth, else the file's own: a memory folder, a rules folder. */
  readonly folder: string;
}

/** The project's folder, or Claude's, that a file belongs to. */
export function rootOf({ anchor }: Place): string {
  return anchor.owner ?? anchor.path;
}

/** Folders under Claude's own roots come and go. Any other is the user's, and when it goes they meant it. */
export function usersFolderOf(place: Place): string | null {
  const { kind, path: anchor, owner } = place.anchor;
  if (kind === 'config' || kind === 'cowork' || kind === 'memory') return null;
  return owner === undefined ? anchor : anchor.startsWith(owner + path.sep) ? owner : place.folder;
}

interface Pattern {
  readonly role: Store | Clue;
  readonly fixed: readonly RegExp[];
  /** The file name that may come at any depth below the fixed part. */
  readonly deep: RegExp | null;
}

/** A pattern whose start a path matches, `depth` segments below the anchor. */
interface Trail {
  readonly anchor: Anchor;
  readonly pattern: Pattern;
  readonly depth: number;
}

export interface Sighting {
  readonly place: Place | null;
  readonly clue: Clue | null;
  /** If it is a folder, it is worth entering. */
  readonly leadsOn: boolean;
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

export class Layout {
  readonly anchors: readonly Anchor[];
  readonly #byPath: ReadonlyMap<string, readonly Anchor[]>;
  readonly #patterns: ReadonlyMap<string, readonly Pattern[]>;
  readonly #paths: path.PlatformPath;
  /** A walk asks about one folder's entries in a row, and all of them share the way there. */
  readonly #recent = new Map<string, readonly Trail[]>();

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
  sight(file: string): Sighting {
    let [place, clue, leadsOn]: [Place | null, Clue | null, boolean] = [null, null, false];
    const name = this.#nameOf(file);
    for (const trail of this.#trailsTo(file)) {
      const { role, fixed, deep } = trail.pattern;
      const beyond = trail.depth - fixed.length;
      leadsOn ||= deep ? beyond <= DEEPEST_FOLDER && (trail.depth === 0 || name !== '.git') : beyond < 0;
      if (deep ? beyond <= 0 || !deep.test(name) : beyond !== 0) continue;
      if (!isStore(role)) clue = role;
      else if (!place || STORE_IDS.indexOf(role) < STORE_IDS.indexOf(place.store))
        place = this.#place(file, role, trail);
    }
    return { place, clue, leadsOn };
  }

  #place(file: string, store: Store, { anchor, pattern, depth }: Trail): Place {
    let folder = this.#paths.dirname(file);
    for (let up = depth - 1; up > pattern.fixed.length; up--) folder = this.#paths.dirname(folder);
    return { store, anchor, segments: depth ? file.split(this.#paths.sep).slice(-depth) : [], folder };
  }

  #nameOf(file: string): string {
    return file.slice(file.lastIndexOf(this.#paths.sep) + 1);
  }

  /** The patterns that a path has not strayed from, those of the nearest anchor first. */
  #trailsTo(file: string): Trail[] {
    const trails: Trail[] = [];
    for (const anchor of this.#byPath.get(file) ?? []) {
      if (anchor.kind === 'retired') return [];
      for (const pattern of this.#patterns.get(anchor.kind) ?? []) trails.push({ anchor, pattern, depth: 0 });
    }
    const [folder, name] = [this.#paths.dirname(file), this.#nameOf(file)];
    if (folder === file) return trails;
    for (const { anchor, pattern, depth } of this.#trailsInto(folder))
      if (pattern.fixed[depth]?.test(name) ?? pattern.deep) trails.push({ anchor, pattern, depth: depth + 1 });
    return trails;
  }

  #trailsInto(folder: string): readonly Trail[] {
    if (this.#recent.size > RECENT_FOLDERS) this.#recent.clear();
    let trails = this.#recent.get(folder);
    if (!trails) this.#recent.set(folder, (trails = this.#trailsTo(folder)));
    return trails;
  }
}

/** The file that a temporary file becomes, if its name shows that Claude Code is writing it. */
export function claudeWriteTarget(temporary: string): string | null {
  return /^(.+)\.tmp\.\d+\.[0-9a-f]{12}$/s.exec(temporary)?.[1] ?? null;
}
