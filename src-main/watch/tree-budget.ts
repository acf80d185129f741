/** Bounds the walk of one folder whose files may lie at any depth, such as a rules folder or a memory folder. */
import type { Layout } from '../claude/layout.ts';

const IN_A_PROJECT = { entries: 10_000, folders: 1000 };
/** Each skill is several folders. */
const PROJECT_SKILLS = { entries: 30_000, folders: 3000 };
const USERS_OWN = { entries: 100_000, folders: 10_000 };
/** Several agents may share one notebook, but links that fan out must not multiply the walk. */
const MOST_VISITS = 8;

export class TreeBudget {
  readonly top: string;
  readonly #limits: typeof IN_A_PROJECT;
  readonly #visits = new Map<string, number>();
  #folders = 0;
  #entries = 0;

  constructor(layout: Layout, top: string) {
    const routes = layout.routesTo(top).filter(({ tree }) => tree);
    const inProject = routes.some(({ store }) => store === 'skills') ? PROJECT_SKILLS : IN_A_PROJECT;
    this.#limits = routes.some(({ anchor }) => !anchor.confinement) ? USERS_OWN : inProject;
    this.top = top;
  }

  get message(): string {
    const entries = this.#limits.entries.toLocaleString('en');
    const folders = this.#limits.folders.toLocaleString('en');
    return `Part of this folder is not watched, because it holds more than ${entries} entries or ${folders} folders.`;
  }

  /** Counts one entry; false once a limit is passed. */
  spend(): boolean {
    this.#entries++;
    return this.#entries <= this.#limits.entries && this.#folders <= this.#limits.folders;
  }

  /** False if links have led to this real file or folder too often. */
  visit(real: string, { isFolder }: { readonly isFolder: boolean }): boolean {
    const visits = this.#visits.get(real) ?? 0;
    if (visits >= MOST_VISITS) return false;
    this.#visits.set(real, visits + 1);
    if (isFolder) this.#folders++;
    return true;
  }
}
