/** Relinking from the window, which names a project by an id and never by its path. */
import type { NewPlace } from '../../src-shared/doctor.ts';
import type { Id } from '../../src-shared/model.ts';
import { isFolder } from '../files.ts';
import { Refusal } from '../refusal.ts';
import type { Plan, Workshop } from '../repair/plan.ts';
import { planRelink } from '../repair/relink.ts';
import { notebookOf } from './notebooks.ts';
import { strandingOf } from './stranded.ts';
import { placeAt, suggestionsFor } from './suggestions.ts';
import { Whereabouts } from './whereabouts.ts';

export function addPlace(workshop: Workshop, folder: string): NewPlace {
  if (!isFolder(folder)) throw new Refusal(`There is no folder ${folder}. Choose another.`);
  workshop.atlas.addFolder(folder);
  return placeAt(workshop, folder);
}

export function newPlaces(workshop: Workshop): NewPlace[] {
  return new Whereabouts(workshop).live.map((folder) => placeAt(workshop, folder));
}

/** `file` is any file of the memory folder, and `to` the id of a place that was offered for it. */
export function planRelinkTo(workshop: Workshop, file: Id, to: string): Plan {
  const { folder } = notebookOf(workshop, workshop.history.files.get(file));
  const where = new Whereabouts(workshop);
  const suggested = suggestionsFor(workshop, where, folder, strandingOf(workshop, where, folder) ?? {});
  const project = [...where.live, ...suggested.map((each) => each.folder)].find(
    (each) => placeAt(workshop, each).id === to,
  );
  if (!project) throw new Refusal('That folder is no longer there, so nothing was written. Choose another.');
  return planRelink(workshop, folder, project);
}
