/** Instruction files in a project's subfolders, which no pattern finds: those that git tracks or a session loaded. */
import path from 'node:path';
import type { Problem } from '../../src-shared/domain/model.ts';
import { isWithin, readRegular, signatureOf, statOrNull } from '../system/files.ts';
import type { Machine } from '../system/machine.ts';
import { GIT_LIMIT_MS, runGit } from '../system/run-git.ts';
import type { Anchor } from './layout.ts';
import type { Memo, OpenMemo } from './memo.ts';
import { checkoutOf, gitFolderOf } from './project-key.ts';

const MOST_IN_SUBFOLDERS = 1000;

export class SubfolderInstructions {
  readonly #machine: Machine;
  readonly #onChange: () => void;
  /** Each with its project's folder. One stays known when git drops it, so that a branch without it loses no history. */
  readonly #inSubfolders: Memo<string>;
  /** The projects whose list is incomplete, each with a clause that follows "because". */
  readonly #overLimit: Memo<string>;
  /** The signature of each project's git index when it was last listed. */
  readonly #listed: Memo<string>;
  readonly #indexes = new Map<string, string>();

  constructor(machine: Machine, open: OpenMemo, onChange: () => void) {
    this.#machine = machine;
    this.#onChange = onChange;
    this.#inSubfolders = open('in-subfolders');
    this.#overLimit = open('subfolder-limits');
    this.#listed = open('git-indexes');
  }

  /** Only those that hang from one of `roots`. */
  anchors(roots: ReadonlySet<string>): Anchor[] {
    return [...this.#inSubfolders.all]
      .filter(([, owner]) => roots.has(owner))
      .map(([file, owner]) => ({ kind: 'subfolder', path: file, owner }));
  }

  problems(roots: ReadonlySet<string>): Problem[] {
    return [...this.#overLimit.all]
      .filter(([project]) => roots.has(project))
      .map(([project, cause]) => ({
        path: project,
        message: `Instruction files in this project’s subfolders may not all be kept, because ${cause}.`,
      }));
  }

  learn(files: readonly string[], project: string): void {
    const known = this.#inSubfolders.all;
    const fresh = files.filter((file) => isWithin(project, file) && path.dirname(file) !== project && !known.has(file));
    if (fresh.length === 0) return;
    const room = Math.max(0, MOST_IN_SUBFOLDERS - [...known.values()].filter((owner) => owner === project).length);
    if (fresh.length > room)
      this.#overLimit.set(project, `it has more than ${MOST_IN_SUBFOLDERS.toLocaleString('en')}`);
    for (const file of fresh.slice(0, room)) this.#inSubfolders.set(file, project);
    if (room > 0) this.#onChange();
  }

  learnFromGit(project: string): void {
    const index = this.#indexOf(project);
    const stats = index && statOrNull(index);
    if (!stats) this.#indexes.delete(project);
    if (!index || !stats || this.#listed.all.get(project) === signatureOf(stats)) return;
    this.#listed.set(project, signatureOf(stats));
    const started = performance.now();
    const listing = mayListOne(index) ? runGit(this.#machine, project, ['ls-files', '-z', '--', '*/CLAUDE.md']) : null;
    const names = listing?.toString().split('\0').filter(Boolean) ?? [];
    const files = names.map((name) => path.join(project, name));
    const isTooSlow = !listing && performance.now() - started >= GIT_LIMIT_MS;
    if (isTooSlow) this.#overLimit.set(project, 'git took too long to list them');
    else this.#overLimit.delete(project);
    this.learn(files, project);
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
