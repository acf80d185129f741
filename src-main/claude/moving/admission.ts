/** Whether a file from another computer may lie at a path here. Only the layout and the trust rules here decide. */
import { STORES } from '../../../src-shared/domain/stores.ts';
import type { Store } from '../../../src-shared/domain/stores.ts';
import { isMarkdownName } from '../../system/paths.ts';
import { Layout } from '../layout.ts';
import type { Anchor } from '../layout.ts';
import { whyLeftOut } from '../trust.ts';
import type { Ground } from './ground.ts';
import type { Route } from './routes.ts';
import { DISGUISED, isInCodeFolder } from './shapes.ts';

export interface Admitted {
  readonly path: string;
  readonly store: Store;
  readonly waits: boolean;
  /** The folder that must become known, for the layout to hold the path. */
  readonly newFolder: string | null;
}

const NO_STORE = 'Stillkept keeps no such file at its place here';

function runsCode(store: string): boolean {
  return Object.hasOwn(STORES, store) && STORES[store as Store].holds === 'definitions';
}

export class Admission {
  readonly #ground: Ground;
  readonly #layouts = new Map<string, Layout>();

  constructor(ground: Ground) {
    this.#ground = ground;
  }

  /** A string is a clause that follows "because". `importer` is the route of a file that imports this one. */
  admit(given: Route, claimed: string, importer: Route | null = null): Admitted | string {
    const ground = this.#ground;
    const route = { ...given, names: ground.asSpelt(given.folder, given.names) };
    const path = ground.spelling.join(route.folder, route.names);
    if (!path) return 'its name is not possible on this system';
    const { layout: known } = ground.locations;
    const anchor = this.#anchorOf(route, path) ?? (importer && this.#importAnchor(route, path, importer));
    const added = anchor && this.#layoutOf(anchor);
    const layout = known.placeOf(path) && (!route.waits || !added?.placeOf(path)) ? known : added;
    const place = layout?.placeOf(path);
    if (!layout || !place) return NO_STORE;

    const isProjects = anchor?.kind === 'project';
    const waits = route.waits || ground.locations.held.covers(path) || (isProjects && !ground.has(anchor.path));
    const real = waits ? path : ground.realPathOf(path);
    const code = [path, real].flatMap((each) => [...known.routesTo(each), ...(added?.routesTo(each) ?? [])]);
    const codeStore = code.find(({ isMatch, store }) => isMatch && runsCode(store))?.store;
    // An import can make memory of a skill's file, which must still be ticked.
    const store = codeStore && !runsCode(place.store) && claimed === 'imported' ? codeStore : place.store;
    const isCode = codeStore !== undefined || [path, real].some((each) => isInCodeFolder(each, ground.spelling));
    const isDisguised = runsCode(store) ? !runsCode(claimed) && claimed !== 'imported' : isCode && store !== 'chosen';
    if (isDisguised) return DISGUISED;

    const objection = waits ? null : this.#objection(layout, path, real, store);
    if (objection) return objection;
    const owner = isProjects ? anchor.path : (route.project?.match.to ?? null);
    // A project's memory would look orphaned if its folder stayed unknown.
    const needsOwner = route.kind === 'memory' ? owner !== route.folder : layout !== known && isProjects;
    const isNew = !waits && needsOwner && owner !== null && !ground.isKnown(owner);
    return { path, store, waits, newFolder: isNew ? owner : null };
  }

  #objection(layout: Layout, file: string, real: string, store: Store): string | null {
    const barred = store === 'chosen' ? null : this.#ground.whyBarred(real);
    if (barred) return barred;
    if (real !== file && isMarkdownName(file) && !isMarkdownName(real))
      return `it leads to ${real}, which is not Markdown`;
    // The trust rules speak this system's spelling, and have nothing to say of a path without a link in it.
    if (real === file || !whyLeftOut(layout, { file, real, isFolder: false })) return null;
    return `it leads outside its project, to ${real}`;
  }

  /** The anchor that the path will hang from once its project is known. */
  #anchorOf({ kind, folder, names, project }: Route, path: string): Anchor | null {
    const { spelling } = this.#ground;
    const root = project?.match.to;
    const confinement = { folders: [root ?? folder], isApproved: false };
    if (kind === 'memory') return { kind, path: folder, ...(root && spelling.below(root, folder) && { confinement }) };
    if (kind === 'scheduled' || kind === 'cowork') return { kind, path: folder };
    if (kind !== 'project') return null;
    // A session may have started in a subfolder, or in one of the worktrees that Claude Code keeps in `.claude`.
    const own = names.findIndex((name, i) => name === '.claude' && names[i + 1] !== 'worktrees');
    const between = names.slice(0, own < 0 ? -1 : own);
    const isOdd = (name: string): boolean =>
      name === 'node_modules' || (name.startsWith('.') && name !== '.claude' && name !== '.github');
    const anchor: Anchor = { kind, path: spelling.paths.join(folder, ...between), confinement };
    if (between.some(isOdd) || !this.#layoutOf(anchor).placeOf(path)) return null;
    return between.length > 0 && root && this.#ground.whyNoProject(anchor.path) ? null : anchor;
  }

  /** A project imports from itself. The user's own files import from Claude's folder, projects and everyday folders. */
  #importAnchor(route: Route, path: string, importer: Route): Anchor | null {
    const { spelling, machine } = this.#ground;
    if (!isMarkdownName(path)) return null;
    const anchor: Anchor = { kind: 'imported', path, owner: importer.folder };
    if (importer.kind === 'project') {
      const names = spelling.below(importer.folder, path);
      const isWide = spelling.below(importer.folder, machine.home) !== null;
      if (!names || (isWide && names.some((name) => name.startsWith('.')))) return null;
      return { ...anchor, confinement: { folders: [importer.folder], isApproved: false } };
    }
    if (route.kind === 'config') return route.names[0]?.toLowerCase() === 'plugins' ? null : anchor;
    const names = spelling.below(machine.home, path) ?? (route.kind === 'project' ? route.names : null);
    return names && !names.some((name) => /^(?:\.(?!dotfiles$).*|AppData|Library)$/i.test(name)) ? anchor : null;
  }

  #layoutOf(anchor: Anchor): Layout {
    const key = JSON.stringify(anchor);
    const layout = this.#layouts.get(key) ?? new Layout([anchor], this.#ground.machine.platform);
    this.#layouts.set(key, layout);
    return layout;
  }
}
