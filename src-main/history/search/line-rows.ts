/** A row of `lines`, as both search indexes give it. */
import type { Id } from '../../../src-shared/domain/model.ts';

export interface LineRow {
  readonly fileId: Id;
  readonly text: string;
  readonly arrived: Id;
  readonly last: Id | null;
  readonly left: Id | null;
}

export const LINE_COLUMNS =
  'l.file_id AS fileId, l.text, l.arrived_id AS arrived, l.last_id AS last, l.left_id AS "left"';

/** A condition to append. Without files it is empty. */
export function inFiles(files: readonly Id[] | undefined): string {
  return files ? `AND l.file_id IN (${files.join(',')})` : '';
}
