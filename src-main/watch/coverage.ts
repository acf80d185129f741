/** The folders and links that the walks have found, and the way back from a real path to Claude's addresses for it. */
import path from 'node:path';
import { ancestorsOf, isWithin, realPathOf, statOrNull } from '../system/files.ts';
import type { Folder, Survey } from './survey.ts';

export class Coverage {
  readonly problems = new Map<string, string>();
  readonly unreadable = new Map<string, string>();
  /** Session copies that no watch covers, as of the last whole walk. */
  dormant: ReadonlySet<string> = new Set();
  readonly #folders = new Map<string, Folder & { mark: number }>();
  readonly #links = new Map<string, string>();
  /** Only for paths that are reached through a link. */
  #aliases = new Map<string, string[]>();
  #aboveTargets = new Set<string>();
  #marks = 0;

  /** Taken when a walk starts, so that a slow walk cannot undo what a later one found. */
  mark(): number {
    return ++this.#marks;
  }

  /** Replaces what was known at and below `under`; true if the folders to listen to have changed. */
  update(under: string | null, found: Survey, mark: number): boolean {
    const isGone = (file: string, present: ReadonlyMap<string, unknown>): boolean =>
      !present.has(file) && (under === null || isWithin(under, file));
    let changed = false;
    for (const [folder, known] of this.#folders) {
      if (known.mark > mark || !isGone(folder, found.folders)) continue;
      // It may be listened to for the sake of a link elsewhere, which only a whole walk can tell.
      if (under === null || !this.#aboveTargets.has(folder) || !statOrNull(folder))
        changed = this.#folders.delete(folder);
    }
    for (const [folder, { real, identity }] of found.folders) {
      const known = this.#folders.get(folder);
      if (known && known.mark > mark) continue;
      changed ||= known?.identity !== identity || known.real !== real;
      this.#folders.set(folder, { real, identity, mark });
    }
    for (const [known, fresh] of [
      [this.#links, found.links],
      [this.problems, found.problems],
      [this.unreadable, found.unreadable],
    ] as const) {
      for (const file of known.keys()) if (isGone(file, fresh)) known.delete(file);
      for (const [file, value] of fresh) known.set(file, value);
    }
    if (under === null) this.dormant = found.dormant;
    this.#index();
    return changed;
  }

  realFolders(): Map<string, string> {
    return new Map(Array.from(this.#folders.values(), ({ real, identity }) => [real, identity]));
  }

  identityOf(folder: string): string | undefined {
    return this.#folders.get(folder)?.identity;
  }

  realOf(folder: string): string | undefined {
    return this.#folders.get(folder)?.real;
  }

  addressesOfFolder(real: string): string[] {
    return [...(this.#folders.has(real) ? [real] : []), ...(this.#aliases.get(real) ?? [])];
  }

  addressesOf(realFolder: string, name: string): Set<string> {
    const direct = this.addressesOfFolder(realFolder).map((folder) => path.join(folder, name));
    return new Set([...direct, ...(this.#aliases.get(path.join(realFolder, name)) ?? [])]);
  }

  /** Whether a file has become a link, has stopped being one, or leads somewhere else. */
  linkChanged(file: string): boolean {
    const target = statOrNull(file, { follow: false })?.isSymbolicLink() ? realPathOf(file) : undefined;
    return target !== this.#links.get(file);
  }

  leadsToLinkTarget(folder: string): boolean {
    return this.#aboveTargets.has(folder);
  }

  #index(): void {
    const pairs = new Map(this.#links);
    for (const [folder, { real }] of this.#folders) if (real !== folder) pairs.set(folder, real);
    this.#aliases = Map.groupBy(pairs.keys(), (address) => pairs.get(address) ?? address);
    this.#aboveTargets = new Set([...this.#links.values()].flatMap(ancestorsOf));
  }
}
