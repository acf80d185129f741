/** Relinking from the window, which names a project by an id and never by its path. */
import type { NewPlace } from '../../src-shared/api/doctor.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import type { OperationContext, RepairContext } from '../repair/context.ts';
import type { Plan } from '../repair/plan.ts';
import { planRelink } from '../repair/planners/relink.ts';
import { isFolder } from '../system/files.ts';
import { Refusal } from '../system/refusal.ts';
import { notebookOf } from './notebooks.ts';
import { strandingOf } from './stranded.ts';
import { separationOf } from './subagents.ts';
import { placeAt, suggestionsFor } from './suggestions.ts';
import { unloadedFolderOf } from './unloaded.ts';
import { Whereabouts } from './whereabouts.ts';

const NOT_THERE = 'That folder is no longer there, so nothing was written. Choose another.';

export function addPlace(context: OperationContext, folder: string): NewPlace {
  if (!isFolder(folder)) throw new Refusal(`There is no folder ${folder}. Choose another.`);
  context.locations.addFolder(folder);
  return placeAt(context, folder);
}

export function newPlaces(context: RepairContext): NewPlace[] {
  return new Whereabouts(context).live.map((folder) => placeAt(context, folder));
}

/** `file` is any file of the memory folder, and `to` the id of a place that was offered for it. */
export function planRelinkTo(context: RepairContext, file: Id, to: string): Plan {
  const { folder } = notebookOf(context, context.history.files.get(file));
  const where = new Whereabouts(context);
  const suggested =
    separationOf(context, folder)?.suggestions ??
    suggestionsFor(context, where, folder, strandingOf(context, where, folder) ?? {});
  const project = [...where.live, ...suggested.map((each) => each.folder)].find(
    (each) => placeAt(context, each).id === to,
  );
  if (!project) throw new Refusal(NOT_THERE);
  return planRelink(context, folder, project);
}

export function planCopyUnloaded(context: RepairContext, to: string): Plan {
  const project = new Whereabouts(context).live.find((each) => placeAt(context, each).id === to);
  if (!project) throw new Refusal(NOT_THERE);
  return { ...planRelink(context, unloadedFolderOf(project), project), alwaysAsk: true };
}
