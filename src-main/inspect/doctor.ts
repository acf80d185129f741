/** Runs every check, and gives each finding once, in the order of their projects. See docs/doctor.md. */
import path from 'node:path';
import { CHECK_TITLES } from '../../src-shared/api/doctor.ts';
import type { Finding } from '../../src-shared/api/doctor.ts';
import type { Project } from '../../src-shared/domain/model.ts';
import { STORES } from '../../src-shared/domain/stores.ts';
import { shortPath } from '../claude/naming.ts';
import { formerRootOf } from '../claude/project-key.ts';
import type { RepairContext } from '../repair/context.ts';
import { isRelinked } from '../repair/writing/relinked.ts';
import { maskSecrets } from '../secrets/secrets.ts';
import { realPathOf } from '../system/files.ts';
import { flatMapInSteps } from '../system/slices.ts';
import type { Work } from '../system/slices.ts';
import type { Fault } from './finding.ts';
import { indexFaults } from './index-checks.ts';
import { launchFaults } from './launch-checks.ts';
import { notebooksOf, present } from './notebooks.ts';
import { collisionFault, orphanFault, strandingOf, strayFault } from './stranded.ts';
import { separationFault, separationOf } from './subagents.ts';
import { copyFault, syncCopies } from './sync-copies.ts';
import { textFaults } from './text-checks.ts';
import { misplacedIndexFaults, unloadedFaults, unloadedHomeFaults } from './unloaded.ts';
import { Whereabouts } from './whereabouts.ts';

const MOST_QUOTED = 500;
const ORDER = Object.keys(CHECK_TITLES);

export function* checkUp(context: RepairContext): Work<Finding[]> {
  context.locations.held.refuseWhileHolding();
  const once = Map.groupBy(yield* faultsOf(context), (fault) => `${fault.check} ${realPathOf(fault.path)}`);
  const projects = context.history.files.projects();
  return Array.from(once.values())
    .flatMap(([fault]) => (fault ? findingOf(context, projects, fault) : []))
    .toSorted(
      (a, b) => (a.project ?? '').localeCompare(b.project ?? '') || ORDER.indexOf(a.check) - ORDER.indexOf(b.check),
    );
}

function* faultsOf(context: RepairContext): Work<Fault[]> {
  const { history, locations, machine } = context;
  const memory = history.files.all().filter((file) => !STORES[file.store].isBeyondMemory);
  const files = present(memory.filter((file) => locations.layout.placeOf(file.path)));
  const where = new Whereabouts(context);
  const loadings = yield* flatMapInSteps(where.live, (folder) => where.loadingIn(folder) ?? []);
  const readers = Map.groupBy(loadings, ({ memoryDir }) => memoryDir && where.identity(memoryDir));
  const strays = Map.groupBy(loadings, formerRootOf);
  const copies = syncCopies(history, files);
  const copyPaths = new Set(copies.map((copy) => copy.path));

  const inNotebooks = yield* flatMapInSteps(notebooksOf(context, files), (notebook) => {
    const { folder, index, notes } = notebook;
    const reading = readers.get(where.identity(folder)) ?? [];
    const first = index ?? notes[0];
    const isUnread = reading.length === 0 && first !== undefined && STORES[first.store].indexCut === 'auto';
    const stranding = isUnread ? strandingOf(context, where, folder) : null;
    if (stranding) return isRelinked(history, folder) ? [] : orphanFault(context, where, notebook, stranding);
    const separation = isRelinked(history, folder) ? null : separationOf(context, folder);
    if (separation) return separationFault(context, notebook, separation);
    const moved = reading.flatMap(({ root }) => strays.get(root) ?? []);
    return [
      ...strayFault(context, notebook, moved),
      ...collisionFault(context, notebook, reading),
      ...indexFaults(context, notebook, copyPaths),
    ];
  });
  // Before any project is known, the user's own files are still checked.
  const { home } = machine;
  const launches =
    loadings.length > 0 || locations.retirement.covers(home) ? loadings : [where.loadingIn(home) ?? []].flat();
  return [
    ...copies.map(copyFault),
    ...(yield* flatMapInSteps(files, (file) => textFaults(history, file))),
    ...inNotebooks,
    ...unloadedFaults(context, loadings),
    ...misplacedIndexFaults(loadings),
    ...unloadedHomeFaults(context, launches),
    ...launchFaults(context, launches),
  ];
}

function findingOf({ history, machine }: RepairContext, projects: readonly Project[], fault: Fault): Finding {
  const { near, root, evidence, offers = [], ...rest } = fault;
  const kept = history.files.at(fault.path);
  const owner = root && (projects.find(({ folder }) => folder === root)?.name ?? path.basename(root));
  const isFolder = fault.check === 'orphaned-memory' || fault.check === 'key-collision';
  const byPath = root
    ? path.relative(root, fault.path)
    : near
      ? path.basename(fault.path)
      : shortPath(fault.path, machine.home);
  const lines = evidence && maskSecrets(evidence.lines.join('\n')).split('\n', MOST_QUOTED);
  return {
    ...rest,
    title: fault.title ?? CHECK_TITLES[fault.check],
    message: `${fault.cause} ${fault.advice}`,
    name: fault.name ?? (isFolder ? 'Memory folder' : (kept?.name ?? byPath)),
    project: kept?.project?.name ?? owner ?? near?.project?.name ?? null,
    evidence: evidence && lines && { title: evidence.title, lines },
    offers,
  };
}
