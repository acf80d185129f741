/** Where each file of another computer lies here. It only looks, and changes nothing. See docs/moving.md. */
import type { ProjectMatch } from '../../../src-shared/domain/backup.ts';
import { IMPORT_HOPS } from '../../../src-shared/domain/loading.ts';
import { STORES } from '../../../src-shared/domain/stores.ts';
import type { Store } from '../../../src-shared/domain/stores.ts';
import { importsOf } from '../loading/imports.ts';
import { Admission } from './admission.ts';
import type { Admitted } from './admission.ts';
import { FolderMoves } from './folder-moves.ts';
import type { FolderPair } from './folder-moves.ts';
import { Ground } from './ground.ts';
import type { Here } from './ground.ts';
import { Matcher } from './match-projects.ts';
import type { OldFile, OldPlaces } from './old-places.ts';
import { Routes } from './routes.ts';
import type { Route } from './routes.ts';

export type Destination =
  | {
      /** A waiting file's history is kept under `path`, and nothing may be written there. */
      readonly state: 'here' | 'waiting';
      readonly path: string;
      readonly store: Store;
      /** A `ProjectMatch.key`. */
      readonly project: string | null;
    }
  | { readonly state: 'left-out'; readonly reason: string };

export interface Mapping {
  /** Those that have a file. */
  readonly projects: readonly ProjectMatch[];
  /** By old path. No two share a path here. */
  readonly destinations: ReadonlyMap<string, Destination>;
  /** Folders in which Claude has not run yet. The layout holds their files once they are added as projects. */
  readonly folders: readonly string[];
}

export interface OldComputer {
  /** From `completePlaces`. */
  readonly places: OldPlaces;
  readonly files: readonly OldFile[];
  readonly map?: readonly FolderPair[] | undefined;
}

interface Routed {
  readonly file: OldFile;
  readonly route: Route;
}

type Placed = Routed & Admitted;

const HOW_TO_GET: Readonly<Record<string, string>> = {
  chosen: 'it is not one of the files that you chose on this computer. Keep it here too, and import again',
  imported: 'no instructions that come along import it from a place where it may be written',
};

export function mapPaths({ places, files, map = [] }: OldComputer, here: Here): Mapping {
  const ground = new Ground(here);
  const moves = new FolderMoves(places, map, ground);
  const { old } = moves;
  const sound = files.filter(({ path }) => !old.flawOf(path));
  const used = new Set(sound.flatMap(({ path }) => old.upFrom(old.paths.dirname(path)).map((each) => old.idOf(each))));
  const matched = new Matcher(places, moves, ground).matchAll();
  const routes = new Routes(places, matched, used, moves, ground);
  const admission = new Admission(ground);

  const causes = new Map<string, string>();
  const placed: Placed[] = [];
  const imported: Routed[] = [];
  for (const file of files) {
    const route = old.flawOf(file.path) ?? routes.routeOf(file);
    if (typeof route === 'string') {
      causes.set(file.path, route);
      continue;
    }
    const admitted = admission.admit(route, file.store);
    if (typeof admitted !== 'string') placed.push({ file, route, ...admitted });
    else causes.set(file.path, Object.hasOwn(HOW_TO_GET, file.store) ? (HOW_TO_GET[file.store] ?? admitted) : admitted);
    if (typeof admitted === 'string' && file.store === 'imported') imported.push({ file, route });
  }
  const kept = withoutCollisions([...placed, ...importedBy(placed, imported, admission, ground)], causes, ground);

  const destinations = new Map<string, Destination>();
  for (const [path, cause] of causes)
    destinations.set(path, { state: 'left-out', reason: `It is left out, because ${cause}.` });
  for (const { file, route, path, store, waits } of kept)
    destinations.set(file.path, {
      state: waits ? 'waiting' : 'here',
      path,
      store,
      project: route.project?.match.key ?? null,
    });
  const withFiles = new Set(kept.map(({ route }) => route.project));
  return {
    projects: matched.filter((project) => withFiles.has(project)).map(({ match }) => match),
    destinations,
    folders: [...new Set(kept.flatMap(({ newFolder }) => newFolder ?? []))],
  };
}

/** Those of `candidates` that the placed files would import once they lie here. */
function importedBy(
  placed: readonly Placed[],
  candidates: readonly Routed[],
  admission: Admission,
  ground: Ground,
): Placed[] {
  const { spelling, machine } = ground;
  const idOf = (file: string): string => spelling.idOf(ground.realPathOf(file));
  const open = new Map(
    candidates.map((each) => [idOf(spelling.paths.join(each.route.folder, ...each.route.names)), each]),
  );
  const found: Placed[] = [];
  let importers = placed
    .filter(({ store }) => STORES[store].holds === 'instructions' && !STORES[store].isBeyondMemory)
    .map((importer) => ({ importer, origin: importer.route }));
  for (let hops = 0; hops < IMPORT_HOPS && open.size > 0; hops++) {
    importers = importers.flatMap(({ importer, origin }) => {
      const text = ground.locations.held.covers(importer.path) ? null : importer.file.text?.();
      return importsOf(text ?? '', importer.path, machine.home).flatMap((target) => {
        const candidate = open.get(idOf(target));
        const admitted = candidate && admission.admit(candidate.route, 'imported', origin);
        if (!candidate || typeof admitted !== 'object') return [];
        open.delete(idOf(target));
        const next = { ...candidate, ...admitted, waits: admitted.waits || importer.waits };
        found.push(next);
        return { importer: next, origin };
      });
    });
  }
  return found;
}

/** Names that differed there, by case or accents, may be one name here. A file that can be written has the first claim. */
function withoutCollisions(placed: readonly Placed[], causes: Map<string, string>, { spelling }: Ground): Placed[] {
  const owners = new Map<string, Placed>();
  for (const each of placed.toSorted((a, b) => Number(a.waits) - Number(b.waits))) {
    const owner = owners.get(spelling.idOf(each.path));
    if (owner) causes.set(each.file.path, `here it would be the same file as ${owner.file.path}`);
    else owners.set(spelling.idOf(each.path), each);
  }
  return [...owners.values()];
}
