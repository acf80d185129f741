/** One handler for each of `importMethods`. */
import type { importMethods } from '../../../src-shared/api/backup-methods.ts';
import type { Handlers, Input } from '../../../src-shared/api/methods.ts';
import type { DryRun } from '../../../src-shared/api/views.ts';
import type { Move } from '../../../src-shared/domain/backup.ts';
import { folderWithKey } from '../../claude/work-folders.ts';
import { importedComputers } from '../../history/imported-computers.ts';
import type { ChosenMatch } from '../../history/imported-computers.ts';
import { moveOffers } from '../../repair/planners/set-up.ts';
import { resolvePath } from '../../system/paths.ts';
import { Refusal } from '../../system/refusal.ts';
import { atOnce, inSlices } from '../../system/slices.ts';
import { dryRun } from '../command-handlers.ts';
import type { Engine } from '../engine.ts';
import type { Mode } from '../mode.ts';
import { planFor } from '../plans.ts';
import type { ForeignHistory } from './foreign-history.ts';
import type { Importer } from './importer.ts';
import { openForeign } from './sources/open.ts';
import { countSteps, importSteps, publicMatch } from './steps.ts';

const SLICE_MS = 15;

type Job<Result> = (histories: readonly ForeignHistory[], matches: readonly ChosenMatch[]) => Promise<Result>;

export function importHandlersOf(engine: Engine, mode: Mode, importer: Importer): Handlers<keyof typeof importMethods> {
  const { history, machine } = engine;

  /** The shell leaves a `~` behind `=` as it is. */
  function folderHere(given: string): string {
    return resolvePath(given.replace(/^~(?=$|[\\/])/, () => machine.home));
  }

  async function withSource<Result>(
    { folder, computer, map = [] }: Input<'importHistory'>,
    job: Job<Result>,
  ): Promise<Result> {
    const matches = map.map(({ from, to }) => ({ from, to: folderHere(to) }));
    let all: ForeignHistory[] = [];
    try {
      all = await openForeign(folder, { machine, computer, onProgress: (progress) => importer.report(progress) });
      return await job(all, matches);
    } finally {
      for (const each of all) each.close();
      importer.report(null);
    }
  }

  function move(): Move {
    const computers = importedComputers(history.memos);
    if (computers.length === 0) return { projects: [], arrived: [], code: [] };
    const projects = new Map(computers.flatMap((each) => each.projects).map((each) => [each.key, publicMatch(each)]));
    return { projects: [...projects.values()], ...moveOffers(engine) };
  }

  async function match(key: string, to: string | null): Promise<Move> {
    const project = importedComputers(history.memos)
      .flatMap(({ projects }) => projects)
      .find((each) => each.key === key);
    if (!project) throw new Refusal('No such project was imported. Choose another.');
    await importer.correct({ from: project.from, to });
    await mode.catchUp();
    return move();
  }

  return {
    importPreview: (request) =>
      withSource(request, async (histories, matches) => {
        const counted = await inSlices(countSteps(engine, histories, matches), SLICE_MS);
        const leftOut = new Set(counted.leftOut.map(({ path }) => path));
        const files = histories.flatMap((each) => each.files).filter(({ path }) => !leftOut.has(path));
        return { ...counted, files: files.length, versions: files.reduce((sum, file) => sum + file.versionCount, 0) };
      }),
    importHistory: (request) =>
      withSource(request, async (histories, matches) => {
        const imported = await importer.take(histories, matches);
        // The files of projects that have just become known are stored before anything is planned for them.
        await mode.catchUp();
        return imported;
      }),
    importDryRun: ({ restore, withCode, ...request }) =>
      withSource(request, async (histories, matches) => {
        const imported = await inSlices(countSteps(engine, histories, matches), SLICE_MS);
        const rehearse = (): DryRun => {
          atOnce(importSteps(engine, histories, { matches, onlyLatest: true }));
          const code = withCode ? moveOffers(engine).code.flatMap(({ files }) => files) : [];
          return dryRun(engine, planFor(engine, { kind: 'set-up', code }));
        };
        return { imported, setUp: restore ? history.rehearse(rehearse) : null };
      }),
    move: async () => {
      await importer.followArrivals();
      return move();
    },
    matchProject: ({ project, to }) => match(project, to === null ? null : folderWithKey(engine.locations, to)),
    matchProjectToFolder: ({ project, folder }) => match(project, folderHere(folder)),
  };
}
