/** This computer, as far as a move asks about it: which folders are there, and which may take a project's files. */
import { dataFolder } from '../../system/data-folder.ts';
import { isFolder, namesIn, realPathOf } from '../../system/files.ts';
import type { Machine } from '../../system/machine.ts';
import { isGuardedBySystem } from '../guarded-folders.ts';
import type { KnownLocations } from '../known-locations.ts';
import { managedFolderOf } from '../loading/loads.ts';
import { INDEX_NAME } from '../memory-index.ts';
import { memoryRootOf, projectKey } from '../project-key.ts';
import { memoryFolder, settingsFor } from '../settings.ts';
import { remotesOf } from './remotes.ts';
import { Spelling } from './spelling.ts';

const DISK = { isFolder, namesIn, realPathOf, memoryRootOf, remotesOf };

export interface Here {
  readonly machine: Machine;
  readonly locations: Pick<
    KnownLocations,
    'layout' | 'configFolders' | 'desktopRoots' | 'folders' | 'memoryFolders' | 'held' | 'retirement'
  >;
  /** For trying another system's rules. */
  readonly disk?: typeof DISK;
}

const MOST_FOLDERS_LISTED = 500;
const DEEPEST_CLONE = 4;
const NO_PROJECTS = /^(?:\..*|node_modules|Library|AppData|Applications|Music|Movies|Pictures|Videos|snap|vendor)$/i;
const SYSTEMS =
  /^(?:private\/)?(?:etc|bin|sbin|lib\d*|boot|dev|proc|sys|usr(?!\/(?:local\/)?src\/|\/home\/)|System|Library|Windows|Program ?(?:Files[^/]*|Data))(?:\/|$)/i;
const PRIVATE = /^\.(?:ssh|gnupg|aws|kube|git)$/i;

export class Ground {
  readonly machine: Machine;
  readonly locations: Here['locations'];
  readonly disk: typeof DISK;
  readonly spelling: Spelling;
  /** The known folders and their repositories, by id. */
  readonly #known: ReadonlyMap<string, string>;
  readonly #dataFolders: readonly string[];
  readonly #listings = new Map<string, Map<string, string>>();
  #candidates: string[] | null = null;

  constructor({ machine, locations, disk = DISK }: Here) {
    this.machine = machine;
    this.locations = locations;
    this.disk = disk;
    this.spelling = new Spelling(machine.platform);
    const known = [...locations.folders.all].flatMap(([folder, { root }]) => [folder, root]);
    this.#known = new Map(known.map((folder) => [this.spelling.idOf(folder), folder]));
    this.#dataFolders = [dataFolder(machine), disk.realPathOf(dataFolder(machine))];
  }

  get known(): string[] {
    return [...this.#known.values()];
  }

  /** A folder that macOS would ask about counts as absent until the user has been told why. */
  has(folder: string): boolean {
    return !this.locations.held.covers(folder) && this.disk.isFolder(folder);
  }

  realPathOf(file: string): string {
    return this.locations.held.covers(file) ? file : this.disk.realPathOf(file);
  }

  /** The folder as it is spelt here, if it is there. A Mac may have spelt its accents in the other way. */
  find(folder: string): string | null {
    const found = [folder, folder.normalize('NFC'), folder.normalize('NFD')].find((each) => this.has(each));
    if (found === undefined) return null;
    const { spelling, machine } = this;
    const names = spelling.below(machine.home, found);
    const spelt = names ? spelling.paths.join(machine.home, ...this.asSpelt(machine.home, names)) : found;
    return this.#known.get(spelling.idOf(found)) ?? spelt;
  }

  /** Where the disk takes several spellings of a name, the history must get the one that a scan will find. */
  asSpelt(folder: string, names: readonly string[]): readonly string[] {
    const { spelling } = this;
    const [name, ...rest] = names;
    if (name === undefined || spelling.platform === 'linux' || this.locations.held.covers(folder)) return names;
    const listing =
      this.#listings.get(folder) ?? new Map(this.disk.namesIn(folder).map((each) => [spelling.idOf(each), each]));
    this.#listings.set(folder, listing);
    const spelt = listing.get(spelling.idOf(name));
    return spelt ? [spelt, ...this.asSpelt(spelling.paths.join(folder, spelt), rest)] : names;
  }

  isKnown(folder: string): boolean {
    return this.#known.has(this.spelling.idOf(folder));
  }

  /** No memory file belongs there, whoever says so. A clause that follows "because". */
  whyBarred(file: string): string | null {
    const { spelling } = this;
    if (this.#dataFolders.some((folder) => spelling.below(folder, file)))
      return 'it would lie in Stillkept’s own data folder';
    const inHome = spelling.below(this.machine.home, file);
    const names = inHome ?? spelling.namesOf(file).slice(1);
    const secret = names.find((name) => PRIVATE.test(name));
    if (secret) return `it would lie in ${secret}`;
    return !inHome && SYSTEMS.test(names.join('/')) ? 'it would lie in one of the system’s folders' : null;
  }

  whyNoProject(folder: string): string | null {
    const { spelling, locations, machine } = this;
    if (locations.retirement.covers(folder)) return 'its project is retired here';
    if (this.isKnown(folder)) return null;
    for (const each of new Set([folder, this.realPathOf(folder)])) {
      if (!spelling.isProper(each) || spelling.below(each, machine.home)?.length)
        return 'its folder lies above the home folder';
      if ([...locations.configFolders, ...locations.desktopRoots].some((root) => spelling.below(root, each)))
        return 'its project would lie in one of Claude’s own folders';
      const cause = this.whyBarred(each);
      if (cause) return cause;
    }
    return null;
  }

  /** Whether a backup's word is enough: Claude has worked there, it is a checkout, or it is an everyday folder below a mapped one. */
  isLikelyProject(folder: string, mapped?: string | null): boolean {
    if (this.isKnown(folder) || this.#isCheckout(folder)) return true;
    const names = this.spelling.below(mapped ?? this.machine.home, folder);
    return names !== null && !names.some((name) => /^(?:\..*|AppData|Library)$/i.test(name));
  }

  /** The known projects, and the clones that a short look finds: beside them, then through the home folder. */
  get candidates(): readonly string[] {
    if (this.#candidates) return this.#candidates;
    const { spelling, machine } = this;
    const roots = [...this.locations.folders.all.values()].map(({ root }) => root);
    const found = new Set(roots.filter((root) => this.has(root)));
    const beside = [...found]
      .map((root) => spelling.paths.dirname(root))
      .filter((each) => spelling.below(machine.home, each));
    const queue = new Set([machine.home, ...beside]);
    let listed = 0;
    for (const folder of queue) {
      if (isGuardedBySystem(machine, folder)) continue;
      if (listed++ === MOST_FOLDERS_LISTED) break;
      const names = this.disk.namesIn(folder);
      if (folder !== machine.home && names.includes('.git')) found.add(this.disk.memoryRootOf(folder));
      else if ((spelling.below(machine.home, folder)?.length ?? 0) < DEEPEST_CLONE)
        for (const child of this.#foldersAmong(folder, names)) queue.add(child);
    }
    return (this.#candidates = [...found].filter((folder) => !this.whyNoProject(folder)));
  }

  /** The folders below `folder` whose key is its own followed by `rest`. */
  withKeyEnding(folder: string, rest: string, isSame: (a: string, b: string) => boolean): string[] {
    if (rest === '') return this.has(folder) ? [folder] : [];
    if (this.locations.held.covers(folder)) return [];
    return this.disk.namesIn(folder).flatMap((name) => {
      const key = [name, name.normalize('NFC')]
        .map((each) => `-${projectKey(each, 'linux')}`)
        .find((each) => isSame(`${rest}-`.slice(0, each.length + 1), `${each}-`));
      return key ? this.withKeyEnding(this.spelling.paths.join(folder, name), rest.slice(key.length), isSame) : [];
    });
  }

  /** Where a session started in `folder` keeps its memory. A clone's settings may not make anybody's documents that. */
  memoryOf(folder: string): string {
    const { machine, spelling } = this;
    const root = this.disk.memoryRootOf(folder);
    const { layers } = settingsFor(machine, folder, root, managedFolderOf(machine));
    const chooser = layers.find(({ values }) => values.autoMemoryDirectory !== undefined);
    const chosen = memoryFolder(machine, layers, root);
    if (!chooser) return chosen;
    const names = this.has(chosen) ? this.disk.namesIn(chosen) : [];
    const isTrusted = chooser.scope !== 'project' || names.length === 0 || names.includes(INDEX_NAME);
    return isTrusted && !spelling.below(chosen, machine.home) ? chosen : memoryFolder(machine, [], root);
  }

  #isCheckout(folder: string): boolean {
    return this.disk.namesIn(folder).includes('.git');
  }

  #foldersAmong(folder: string, names: readonly string[]): string[] {
    return names
      .filter((name) => !NO_PROJECTS.test(name))
      .slice(0, MOST_FOLDERS_LISTED)
      .map((name) => this.spelling.paths.join(folder, name))
      .filter((child) => !isGuardedBySystem(this.machine, child) && this.disk.isFolder(child));
  }
}
