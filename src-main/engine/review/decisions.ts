/** What the user did in Review, for undoing it later. */
import type { Decision } from '../../../src-shared/api/review-methods.ts';
import { count } from '../../../src-shared/wording/phrases.ts';
import { iso } from '../../history/database.ts';
import { publicFile } from '../../history/files.ts';
import type { History } from '../../history/history.ts';
import { DROP_LESSON } from '../../repair/dropped-lessons.ts';
import { EDIT_LESSON } from '../../repair/planners/lessons.ts';
import { operationSummary } from '../answers/operation-summary.ts';
import { keepsSince } from './keeps.ts';

const MOST_DECISIONS = 200;

export function latestDecisions(history: History): Decision[] {
  // A kept file may have been forgotten since.
  const files = new Map(history.files.all().map((file) => [file.id, file]));
  const keeps = keepsSince(history, 0)
    .filter(({ operation }) => operation === undefined)
    .map(({ id, lessons, file }): Decision => {
      const record = file === undefined ? undefined : files.get(file);
      return {
        kind: 'keep',
        id,
        at: iso(id),
        title: `Kept ${count(lessons, 'lesson')}`,
        files: record ? [publicFile(record)] : [],
      };
    });
  const operations = [DROP_LESSON, EDIT_LESSON]
    .flatMap((kind) => history.operations.ofKind(kind, 0).slice(-MOST_DECISIONS))
    .map(({ id }) => operationSummary(history, id))
    .filter(({ canUndo }) => canUndo)
    .map(({ id, at, title, files }): Decision => ({ kind: 'operation', id, at, title, files }));
  return [...keeps, ...operations].toSorted((a, b) => b.at.localeCompare(a.at)).slice(0, MOST_DECISIONS);
}
