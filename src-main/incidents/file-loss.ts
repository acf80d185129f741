/** Puts a loss into an incident: one cause is one incident. */

import type { Id, Level, Rule } from '../../src-shared/domain/model.ts';
import { rootOf, usersFolderOf } from '../claude/layout.ts';
import { iso } from '../history/database.ts';
import type { History } from '../history/history.ts';
import type { Loss, LossSite } from '../history/incidents.ts';
import { isLink } from '../history/links.ts';
import { happenedAt } from '../history/versions.ts';
import type { ClassifiedLoss } from './loss-classifier.ts';
import { SAME_MOMENT_MS } from './nearby-changes.ts';
import type { FileChange } from './nearby-changes.ts';
import { isBack } from './resolve.ts';

const FEW: ReadonlySet<Rule> = new Set(['note-deleted', 'definition-deleted', 'skill-part-deleted']);
const OF_A_TASK: ReadonlySet<Rule> = new Set(['task-skill-gone', 'task-skill-deleted']);

/** Returns the incident that the loss has opened or joined, or null if it is over already. */
export function fileLoss(
  history: History,
  { version, place }: FileChange,
  classified: ClassifiedLoss,
  { isMuted }: { readonly isMuted: boolean },
): Id | null {
  const { incidents } = history;
  const { kind, rule, suspects, backTo } = classified;
  const level: Level = isMuted ? 'notice' : classified.level;
  const loss: Loss = { ...classified, fileId: version.fileId, after: version.id, lostCount: classified.lost.length };
  const isOver = rule === 'link-replaced' ? isLink(history, version.fileId) : isBack(history, loss);
  if (isOver) return null;

  const site: LossSite = {
    at: happenedAt(version),
    folder: place.folder,
    root: kind === 'deleted' ? rootOf(place) : null,
  };
  const heading = { kind, level, rule, suspects, details: backTo === undefined ? {} : { backTo: iso(backTo) } };
  // One or two notes or skills are a notice by themselves, but part of the story when more goes with them.
  const related = incidents.openNear(site, SAME_MOMENT_MS).find(
    (other) =>
      // A task's skills cannot be put back, and would stop the repair of anything that is filed with them.
      OF_A_TASK.has(rule) === OF_A_TASK.has(other.rule) &&
      (other.level === level ||
        (kind === 'deleted' && other.kind === kind && [rule, other.rule].some((each) => FEW.has(each)))),
  );
  const id = related?.id ?? incidents.open(heading, version.at);
  if (related?.level === 'notice' && level === 'alert') incidents.amend(id, heading);
  else if (related && suspects[0]?.certainty === 'known') incidents.addSuspect(id, suspects[0]);
  incidents.addLoss(id, loss, site);
  if (classified.removedFolder && classified.removedFolder !== usersFolderOf(place))
    history.memos.write('removed-folder', String(id), classified.removedFolder);
  return id;
}
