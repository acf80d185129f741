/** Instruction files that no fixed pattern finds: those that are imported, and those in a project's subfolders. */
import path from 'node:path';
import { isWithin, readRegular, signatureOf, statOrNull } from '../system/files.ts';
import type { Machine } from '../system/machine.ts';
import { runGit } from '../system/run-git.ts';
import type { Anchor } from './layout.ts';
import type { Memo, OpenMemo } from './memo.ts';
import { checkoutOf, gitFolderOf } from './project-key.ts';

const MOST_HOPS = 4;
const MOST_IMPORTS = 200;
const MOST_IN_SUBFOLDERS = 1000;

interface Importer {
  /** The root that it belongs to; null if it is itself only imported. */
  readonly owner: string | null;
  readonly imports: readonly string[];
}

/** Each method that learns returns whether the anchors have changed. */
export class ScatteredInstructions {
  readonly #machine: Machine;
  readonly #importers: Memo<Importer>;
  /** Each with its project's folder. One stays known when git drops it, so that a branch without it loses no history. */
  readonly #inSubfolders: Memo<string>;
  /** The signature of each project's git index when it was last listed. */
  readonly #listed: Memo<string>;
  readonly #indexes = new Map<string, string>();

  constructor(machine: Machine, open: OpenMemo) {
    this.#machine = machine;
    this.#importers = open('importers');
    this.#inSubfolders = open('in-subfolders');
    this.#listed = open('git-indexes');
  }

  /** Only those that hang from one of `roots`. */
  anchors(roots: ReadonlySet<string>): Anchor[] {
    const imported = new Map<string, string>();
    let hop = [...this.#importers.all].flatMap(([file, { owner }]) =>
      owner && roots.has(owner) ? { file, owner } : [],
    );
    for (let hops = 0; hops < MOST_HOPS; hops++) {
      hop = hop.flatMap(({ file: importer, owner }) =>
        (this.#importers.all.get(importer)?.imports ?? [])
          .filter((file) => !imported.has(file) && imported.set(file, owner))
          .map((file) => ({ file, owner })),
      );
    }
    const of = (kind: Anchor['kind'], owners: ReadonlyMap<string, string>): Anchor[] =>
      [...owners].flatMap(([file, owner]) => (roots.has(owner) ? { kind, path: file, owner } : []));
    return [...of('subfolder', this.#inSubfolders.all), ...of('imported', imported)];
  }

  learnImports(file: string, owner: string | null, named: readonly string[]): boolean {
    const imports = named.filter((each) => /\.(?:md|markdown)$/i.test(each)).slice(0, MOST_IMPORTS);
    const known = this.#importers.all.get(file);
    if (imports.length) this.#importers.set(file, { owner, imports });
    else this.#importers.delete(file);
    return this.#importers.all.get(file) !== known;
  }

  learnInSubfolder(file: string, project: string): boolean {
    const isNew = isWithin(project, file) && path.dirname(file) !== project && !this.#inSubfolders.all.has(file);
    if (isNew) this.#inSubfolders.set(file, project);
    return isNew;
  }

  learnFromGit(project: string): boolean {
    const index = this.#indexOf(project);
    const stats = index && statOrNull(index);
    if (!stats) this.#indexes.delete(project);
    if (!index || !stats || this.#listed.all.get(project) === signatureOf(stats)) return false;
    this.#listed.set(project, signatureOf(stats));
    const listing = mayListOne(index) ? runGit(this.#machine, project, ['ls-files', '-z', '--', '*/CLAUDE.md']) : null;
    const names = listing?.toString().split('\0').filter(Boolean).slice(0, MOST_IN_SUBFOLDERS) ?? [];
    return names.filter((name) => this.learnInSubfolder(path.join(project, name), project)).length > 0;
  }

  #indexOf(project: string): string | undefined {
    const checkout = this.#indexes.has(project) ? null : checkoutOf(project);
    const gitFolder = checkout && gitFolderOf(checkout);
    if (gitFolder) this.#indexes.set(project, path.join(gitFolder, 'index'));
    return this.#indexes.get(project);
  }
}

/** Looking in the index is far cheaper than starting git. Format 4 abbreviates paths, and a split index omits them. */
function mayListOne(index: string): boolean {
  const reading = readRegular(index);
  if (reading.state !== 'read') return true;
  const bytes = Buffer.from(reading.bytes.buffer, reading.bytes.byteOffset, reading.bytes.length);
  return bytes[7] === 4 || bytes.includes('/CLAUDE.md') || bytes.includes('link\0');
}
