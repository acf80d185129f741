/** Which folder here each old project is: by the user's word, then its path, its git remote, and its name. */
import type { ProjectMatch } from '../../../src-shared/domain/backup.ts';
import { sha256 } from '../../system/files.ts';
import { projectKey } from '../project-key.ts';
import { FolderMoves } from './folder-moves.ts';
import type { FolderPair } from './folder-moves.ts';
import { Ground } from './ground.ts';
import type { Here } from './ground.ts';
import type { OldPlaces, OldProject } from './old-places.ts';
import { plainRemote } from './remotes.ts';
import { isSameKey, keyOfMemory } from './shapes.ts';

export interface MatchedProject {
  readonly old: OldProject;
  readonly match: ProjectMatch;
  /** Why its files are left out, as a clause that follows "because". */
  readonly barred: string | null;
}

type Found = Pick<ProjectMatch, 'to' | 'by'>;
const WAITS: Found = { to: null, by: null };
/** Folders that hold projects, as a key spells them. */
const USUAL_PARENTS =
  'apps clients code desktop dev developer development documents git github personal projects repos sites source src work workspace'.split(
    ' ',
  );

/** It reads no history, so it is the quick way to learn whether a waiting project has appeared. */
export function matchProjects(places: OldPlaces, pairs: readonly FolderPair[], here: Here): MatchedProject[] {
  const ground = new Ground(here);
  return new Matcher(places, new FolderMoves(places, pairs, ground), ground).matchAll();
}

/** Only its memory folder tells of it. */
export function isMemoryOnly({ folder, memoryFolders }: OldProject): boolean {
  return memoryFolders[0] === folder;
}

function sole<Value>(values: readonly Value[]): Value | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}

export class Matcher {
  readonly #projects: readonly OldProject[];
  readonly #byFolder: ReadonlyMap<string, OldProject>;
  readonly #moves: FolderMoves;
  readonly #ground: Ground;
  readonly #found = new Map<OldProject, Found>();
  readonly #barred = new Map<OldProject, string>();
  /** Real paths, so that two old projects never become one. */
  readonly #taken = new Set<string>();
  readonly #remotes = new Map<string, string[]>();

  constructor({ projects }: OldPlaces, moves: FolderMoves, ground: Ground) {
    const rank = (project: OldProject): number => (isMemoryOnly(project) ? Infinity : project.folder.length);
    this.#projects = projects.toSorted((a, b) => rank(a) - rank(b) || 0);
    this.#byFolder = new Map(projects.map((project) => [moves.old.idOf(project.folder), project]));
    this.#moves = moves;
    this.#ground = ground;
  }

  matchAll(): MatchedProject[] {
    for (const project of this.#open) if (this.#isNamedByUser(project)) this.#byPath(project);
    for (const project of this.#open) this.#byPath(project);
    // A fork shares its upstream with other clones, so the main remotes are compared first.
    this.#byLikeness('remote', (project, folder) => this.#sharesRemote(project, folder, 1));
    this.#byLikeness('remote', (project, folder) => this.#sharesRemote(project, folder, Infinity));
    for (const project of this.#open) this.#byOuterProject(project);
    this.#byLikeness('name', (project, folder) => this.#sharesName(project, folder));
    for (const project of this.#open) this.#byOuterProject(project);
    return this.#projects.map((old) => {
      const key = sha256(Buffer.from(this.#moves.old.idOf(old.folder))).slice(0, 16);
      const match = { key, name: this.#nameOf(old), from: old.folder, ...(this.#found.get(old) ?? WAITS) };
      return { old, match, barred: this.#barred.get(old) ?? null };
    });
  }

  get #open(): OldProject[] {
    return this.#projects.filter((project) => !this.#found.has(project));
  }

  #keyOf(project: OldProject): string | null {
    return isMemoryOnly(project) ? keyOfMemory(project.folder, this.#moves.old) : null;
  }

  #nameOf(project: OldProject): string {
    const key = this.#keyOf(project);
    const name = key
      ? (this.#moves.coveringKey(key)?.rest || key).replace(/^-+/, '')
      : this.#moves.old.paths.basename(project.folder);
    return name || project.folder;
  }

  #pairFor(project: OldProject): FolderPair | undefined {
    const move = this.#moves.covering(project.folder);
    if (move?.isUsers && this.#moves.old.isSame(move.from, project.folder)) return move;
    const key = this.#keyOf(project);
    const byKey = key ? this.#moves.coveringKey(key) : undefined;
    return byKey?.move.isUsers && byKey.rest === '' ? byKey.move : undefined;
  }

  #isNamedByUser(project: OldProject): boolean {
    return this.#pairFor(project) !== undefined;
  }

  #byPath(project: OldProject): void {
    const ground = this.#ground;
    const pair = this.#pairFor(project);
    const key = this.#keyOf(project);
    if (!pair && key) return this.#byKey(project, key);
    if (!pair && isMemoryOnly(project)) return this.#byMemoryFolder(project);
    const folder = pair ? pair.to : this.#moves.pathOf(project.folder);
    if (folder && isMemoryOnly(project) && ground.locations.memoryFolders.all.has(folder))
      return this.#take(project, folder, 'user');
    const move = this.#moves.covering(project.folder);
    const isUsers = pair !== undefined || move?.isUsers === true;
    const barred = folder && ground.whyNoProject(folder);
    if (barred) this.#barred.set(project, barred);
    const found = folder && !barred && ground.find(folder);
    if (found && (pair || ground.isLikelyProject(found, move?.to)))
      this.#take(project, found, isUsers ? 'user' : 'path');
    // What the user has said is not replaced by a guess.
    if ((barred || pair) && !this.#found.has(project)) this.#found.set(project, WAITS);
  }

  #byKey(project: OldProject, key: string): void {
    const ground = this.#ground;
    const { old } = this.#moves;
    const isSame = (a: string, b: string): boolean => isSameKey(a, b, old);
    const { move, rest = '' } = this.#moves.coveringKey(key) ?? {};
    // A long key ends in a hash of the whole path, so each folder is spelt as the old computer would have spelt it.
    const hasKey = (folder: string): boolean => {
      const names = move?.to ? ground.spelling.below(move.to, folder) : null;
      const there = move ? names && old.paths.join(move.from, ...names) : folder;
      return there !== null && isSame(projectKey(there, old.platform), key);
    };
    const unknown = (): string[] => (move?.to ? ground.withKeyEnding(move.to, rest, isSame) : []);
    const folder =
      ground.known.find((each) => hasKey(each) && ground.has(each)) ??
      sole(unknown().filter((each) => ground.isLikelyProject(each, move?.to))) ??
      sole(ground.candidates.filter(hasKey));
    if (folder && !ground.whyNoProject(folder)) this.#take(project, folder, move?.isUsers ? 'user' : 'path');
  }

  /** An `autoMemoryDirectory` of no known project: the same folder if it is one here, else the one in the user's settings. */
  #byMemoryFolder(project: OldProject): void {
    const { all } = this.#ground.locations.memoryFolders;
    const same = this.#moves.pathOf(project.folder);
    const barred = same && !all.has(same) && this.#ground.whyBarred(same);
    if (barred) this.#barred.set(project, barred);
    const users = [...all].findLast(([, choice]) => choice.project === null)?.[0];
    const folder = same && all.has(same) ? same : users;
    if (folder && !barred) this.#take(project, folder, 'path');
  }

  #outerOf(project: OldProject): OldProject[] {
    const { old } = this.#moves;
    return old
      .upFrom(project.folder)
      .slice(1)
      .flatMap((folder) => this.#byFolder.get(old.idOf(folder)) ?? [])
      .toReversed();
  }

  #byOuterProject(project: OldProject): void {
    const ground = this.#ground;
    const outer = isMemoryOnly(project) ? undefined : this.#outerOf(project).at(-1);
    const { to, by } = (outer && this.#found.get(outer)) ?? WAITS;
    const inner = outer && to && ground.spelling.join(to, this.#moves.old.below(outer.folder, project.folder) ?? []);
    const folder = inner && ground.find(inner);
    if (folder && !ground.whyNoProject(folder) && ground.isLikelyProject(folder, to)) this.#take(project, folder, by);
  }

  /** Only where one old project and one folder here are alike, and neither is like another. */
  #byLikeness(by: 'remote' | 'name', isAlike: (project: OldProject, folder: string) => boolean): void {
    const open = this.#open;
    if (open.length === 0) return;
    const free = this.#ground.candidates.filter((folder) => !this.#taken.has(this.#idOf(folder)));
    const likes = open.map((project) => {
      const alike = free.filter((folder) => isAlike(project, folder));
      const named = alike.filter((folder) => this.#hasName(project, folder));
      return { project, folders: named.length > 0 ? named : alike };
    });
    for (const { project, folders } of likes) {
      const folder = sole(folders);
      if (!folder) continue;
      const rivals = likes.filter((each) => each.folders.includes(folder)).map((each) => each.project);
      const named = rivals.filter((each) => this.#hasName(each, folder));
      if (sole(named.length > 0 ? named : rivals) === project) this.#take(project, folder, by);
    }
  }

  #remotesOf(folder: string): string[] {
    const remotes = this.#remotes.get(folder) ?? this.#ground.disk.remotesOf(folder);
    this.#remotes.set(folder, remotes);
    return remotes;
  }

  #sharesRemote({ remotes }: OldProject, folder: string, most: number): boolean {
    return remotes
      .slice(0, most)
      .some((remote) => this.#remotesOf(folder).slice(0, most).includes(plainRemote(remote)));
  }

  #hasName(project: OldProject, folder: string): boolean {
    const plain = (name: string): string => name.normalize('NFC').toLowerCase();
    const name = plain(this.#ground.spelling.paths.basename(folder));
    if (!this.#keyOf(project)) return !isMemoryOnly(project) && plain(this.#nameOf(project)) === name;
    // In a key, `my-shop` and `my/shop` look the same, and `日本` like any other two letters.
    const ending = projectKey(name, 'linux');
    const key = plain(this.#nameOf(project));
    if (!/^[a-z\d]/.test(ending)) return false;
    // So the name counts only after a word that is likely a folder's: `old-shop` is not `shop`.
    const { paths } = this.#ground.spelling;
    const parents = [...USUAL_PARENTS, projectKey(plain(paths.basename(paths.dirname(folder))), 'linux')];
    return key === ending || parents.some((parent) => `-${key}`.endsWith(`-${parent}-${ending}`));
  }

  #sharesName(project: OldProject, folder: string): boolean {
    if (!this.#hasName(project, folder)) return false;
    if (project.remotes.length > 0) return this.#remotesOf(folder).length === 0;
    // `src` or `docs` inside another project is that project's, not a namesake's.
    const isPart = (outer: OldProject): boolean => outer.memoryFolders.length > 0;
    return project.memoryFolders.length > 0 || !this.#outerOf(project).some(isPart);
  }

  #idOf(folder: string): string {
    return this.#ground.spelling.idOf(this.#ground.realPathOf(folder));
  }

  #take(project: OldProject, to: string, by: ProjectMatch['by']): void {
    const id = this.#idOf(to);
    if (this.#taken.has(id)) return;
    this.#taken.add(id);
    this.#found.set(project, { to, by });
  }
}
