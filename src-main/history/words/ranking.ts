import type { LineRow } from '../search/line-rows.ts';
import { CLOSENESS } from './query.ts';
import type { Closeness } from './query.ts';

/** Lines whose lengths differ by less are equally short, and the newer comes first. */
const LENGTH_STEP = 10;

/** By closeness, with a line that holds only the letters last. Then current before gone, and short before long. */
export function bestFirst(rows: readonly LineRow[], byWords: ReadonlyMap<LineRow, Closeness>): LineRow[] {
  const closeness = (row: LineRow): number => {
    const found = byWords.get(row);
    return found ? CLOSENESS.indexOf(found) : CLOSENESS.length;
  };
  return rows
    .map((row) => ({
      row,
      closeness: closeness(row),
      gone: Number(row.left !== null),
      length: Math.floor(row.text.length / LENGTH_STEP),
    }))
    .sort(
      (a, b) => a.closeness - b.closeness || a.gone - b.gone || a.length - b.length || b.row.arrived - a.row.arrived,
    )
    .map(({ row }) => row);
}
