/** From an old path to where it would lie here. Whether it may lie there is for `admission.ts` to say. */
import { dataFolder } from '../../system/data-folder.ts';
import type { Anchor } from '../layout.ts';
import { projectKey } from '../project-key.ts';
import { otherAgentsFolders, scheduledFolders, SESSIONS_FOLDER } from '../roots.ts';
import { memoryFolder } from '../settings.ts';
import type { FolderMoves } from './folder-moves.ts';
import type { Ground } from './ground.ts';
import { isMemoryOnly } from './match-projects.ts';
import type { MatchedProject } from './match-projects.ts';
import type { OldFile, OldPlaces } from './old-places.ts';
import { DISGUISED, isInCodeFolder, keyOfMemory, shapeOf } from './shapes.ts';

export interface Route {
  /** What the old folder is here, and the names below it. */
  readonly kind: Anchor['kind'] | 'elsewhere';
  readonly folder: string;
  readonly names: readonly string[];
  readonly waits: boolean;
  readonly project: MatchedProject | null;
}

type Base = Omit<Route, 'names'>;

/** For history that has no other place. Nothing is ever written there. */
export function waitingFolder({ machine, spelling }: Ground): string {
  return spelling.paths.join(dataFolder(machine), 'waiting');
}

export class Routes {
  readonly #places: OldPlaces;
  readonly #moves: FolderMoves;
  readonly #ground: Ground;
  /** By the old folder's id. A string says why its files are left out. */
  readonly #bases = new Map<string, Base | string>();
  readonly #memory = new Map<string, Base | string>();
  readonly #takenMemory = new Set<string>();

  /** `used` has the ids of the old folders that hold a file, at any depth. */
  constructor(
    places: OldPlaces,
    projects: readonly MatchedProject[],
    used: ReadonlySet<string>,
    moves: FolderMoves,
    ground: Ground,
  ) {
    this.#places = places;
    this.#moves = moves;
    this.#ground = ground;
    const { old } = moves;
    for (const project of projects)
      if (!isMemoryOnly(project.old)) this.#bases.set(old.idOf(project.old.folder), this.#projectBase(project));
    for (const config of places.configFolders) this.#bases.set(old.idOf(config), this.#configBase(config));
    const here = otherAgentsFolders(ground.machine);
    for (const kind of ['codex', 'gemini', 'opencode'] as const) {
      const folder = places.otherAgents?.[kind];
      if (folder && old.isProper(folder)) this.#bases.set(old.idOf(folder), own(kind, here[kind]));
    }
    // The matched ones first, since a waiting project must not take a memory folder that is in use.
    const rank = ({ match }: MatchedProject): number =>
      match.to === null ? 2 : Number(!this.#isMemoryFolder(match.to));
    for (const project of projects.toSorted((a, b) => rank(a) - rank(b)))
      for (const folder of project.old.memoryFolders.filter((each) => used.has(old.idOf(each))))
        if (!this.#memory.has(old.idOf(folder))) this.#memory.set(old.idOf(folder), this.#memoryBase(project, folder));
  }

  /** A string is a clause that follows "because". */
  routeOf(file: OldFile): Route | string {
    const { old } = this.#moves;
    const from = (folder: string, base: Base | string): Route | string =>
      typeof base === 'string' ? base : { ...base, names: old.below(folder, file.path) ?? [] };
    const above = old.upFrom(file.path).slice(1);
    const nearestIn = (bases: ReadonlyMap<string, Base | string>): Route | string | undefined => {
      const folder = above.find((each) => bases.has(old.idOf(each)));
      return folder === undefined ? undefined : from(folder, bases.get(old.idOf(folder)) ?? '');
    };

    const asMemory = file.store === 'auto-memory' ? nearestIn(this.#memory) : undefined;
    if (asMemory) return isInCodeFolder(file.path, old) ? DISGUISED : asMemory;
    const { shape, folder = '' } = shapeOf(file, old) ?? {};
    if (shape === 'desktop') return this.#coworkRoute(old.below(folder, file.path)?.slice(1) ?? []);
    if (shape === 'scheduled') return from(folder, own(shape, this.#scheduledFolder()));
    if (shape === 'codex' || shape === 'gemini' || shape === 'opencode')
      return from(folder, own(shape, otherAgentsFolders(this.#ground.machine)[shape]));

    const route = nearestIn(this.#bases);
    const isLoose = file.store === 'imported' || file.store === 'chosen';
    if (typeof route === 'object' && route.kind === 'config' && route.names[0] === 'projects' && !isLoose)
      return 'it is not a note in a memory folder';
    if (route && !(isLoose && typeof route === 'string')) return route;
    const elsewhere = this.#moves.pathOf(old.paths.dirname(file.path));
    if (!elsewhere) return 'its folder has no place on this computer';
    return from(old.paths.dirname(file.path), own('elsewhere', elsewhere));
  }

  #isMemoryFolder(folder: string): boolean {
    return this.#ground.locations.memoryFolders.all.has(folder);
  }

  #configBase(config: string): Base | string {
    const { configFolders } = this.#ground.locations;
    const moved = this.#moves.pathOf(config);
    const same = configFolders.find((each) => moved && this.#ground.spelling.isSame(each, moved));
    const folder = same ?? (config === this.#places.configFolders[0] ? configFolders[0] : undefined);
    return folder
      ? own('config', folder)
      : `it belongs to a second Claude folder, ${config}. Add that folder in Settings, or map it to one here, and import again`;
  }

  #projectBase(project: MatchedProject): Base | string {
    const { old, match, barred } = project;
    if (barred) return barred;
    if (match.to) return { kind: 'project', folder: match.to, waits: false, project };
    const ground = this.#ground;
    const moved = this.#moves.pathOf(old.folder);
    // A folder that is there and did not match is somebody else's.
    const folder = moved && !ground.has(moved) ? moved : ground.spelling.paths.join(waitingFolder(ground), match.key);
    return { kind: 'project', folder, waits: true, project };
  }

  #memoryBase(project: MatchedProject, memory: string): Base | string {
    if (project.barred) return project.barred;
    const ground = this.#ground;
    const { machine, spelling } = ground;
    const { old } = this.#moves;
    const { to, key } = project.match;
    const oldConfig = this.#places.configFolders.find((each) => old.below(each, memory)?.length === 3);
    const config = oldConfig ? this.#bases.get(old.idOf(oldConfig)) : undefined;
    if (typeof config === 'string') return config;
    const [main = ''] = ground.locations.configFolders;
    const keyed = (name: string): string | null => spelling.join(config?.folder ?? main, ['projects', name, 'memory']);
    const free = (...folders: (string | null)[]): string | undefined => {
      const folder = folders.find((each) => each && !this.#takenMemory.has(spelling.idOf(each))) ?? undefined;
      if (folder) this.#takenMemory.add(spelling.idOf(folder));
      return folder;
    };

    if (to && isMemoryOnly(project.old) && this.#isMemoryFolder(to) && free(to))
      return { kind: 'memory', folder: to, waits: false, project };
    if (to) {
      const root = ground.disk.memoryRootOf(to);
      const inUse = ground.memoryOf(to);
      const isSecondConfig = config && config.folder !== main && inUse === memoryFolder(machine, [], root);
      const folder = free(isSecondConfig ? null : inUse, keyed(projectKey(root, machine.platform)));
      if (folder) return { kind: 'memory', folder, waits: false, project };
    }
    const waitingKey = to ? null : this.#waitingKey(project, memory);
    const natural = waitingKey ? keyed(waitingKey) : null;
    const custom = oldConfig ? null : this.#moves.pathOf(memory);
    const aside = spelling.paths.join(
      waitingFolder(ground),
      key,
      `memory-${project.old.memoryFolders.indexOf(memory) + 1}`,
    );
    return {
      kind: 'memory',
      folder: free(natural, custom && !ground.whyBarred(custom) ? custom : null) ?? aside,
      waits: true,
      project,
    };
  }

  /** The key that the project would have if it came to its usual place. */
  #waitingKey({ old: project }: MatchedProject, memory: string): string | null {
    const { platform } = this.#ground.machine;
    const key = keyOfMemory(memory, this.#moves.old);
    if (!key) return null;
    if (!isMemoryOnly(project)) {
      const moved = this.#moves.pathOf(project.folder);
      return moved ? projectKey(moved, platform) : key;
    }
    const { move, rest } = this.#moves.coveringKey(key) ?? {};
    return move?.to ? projectKey(move.to, platform) + rest : key;
  }

  /** An account's folder has the same name on every computer, and the desktop app alone makes it, as it does a task's. */
  #coworkRoute(names: readonly string[]): Route | string {
    const ground = this.#ground;
    const { spelling } = ground;
    const roots = ground.locations.desktopRoots.map((root) => spelling.paths.join(root, SESSIONS_FOLDER));
    const holding = (depth: number): string | undefined =>
      roots.find((root) => ground.has(spelling.paths.join(root, ...names.slice(0, depth))));
    const task = names.indexOf('.claude');
    const found = holding(task > 2 ? task : 2);
    const folder = found ?? holding(2) ?? roots[0];
    return folder
      ? { kind: 'cowork', folder, names, waits: !found, project: null }
      : 'the desktop app has no folder here';
  }

  #scheduledFolder(): string {
    const folders = scheduledFolders(this.#ground.machine);
    return folders.find((folder) => this.#ground.has(folder)) ?? folders[0] ?? '';
  }
}

function own(kind: Route['kind'], folder: string): Base {
  return { kind, folder, waits: false, project: null };
}
