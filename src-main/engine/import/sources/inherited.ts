/** The files that still waited in a foreign database. Only the places of the computer that they came from explain their paths. */
import * as z from 'zod/mini';
import { oldPlaces } from '../../../claude/moving/old-places.ts';
import type { ForeignDatabase } from '../../../history/foreign-database.ts';
import { COMPUTERS_MEMO } from '../../../history/imported-computers.ts';
import type { ForeignHistory } from '../foreign-history.ts';
import { Contents } from './contents.ts';
import { checked, parseJson } from './fields.ts';

const knownComputers = z.array(
  z.object({
    computer: z.object({ id: z.string(), name: z.nullable(z.string()), savedAt: z.nullable(z.string()) }),
    origin: z.string(),
    latestId: z.string(),
    places: oldPlaces,
  }),
);

const ledgerRow = z.object({ computer: z.string(), file_id: z.int(), last_id: z.nullable(z.int()) });

export interface EarlierComputer extends Pick<ForeignHistory, 'computer' | 'origin' | 'places'> {
  readonly contents: Contents;
}

interface Inheritance {
  readonly computers: readonly EarlierComputer[];
  /** By file id: where it is to be listed, and the version that it last held there. */
  readonly entries: ReadonlyMap<number, { readonly contents: Contents; readonly last: number | null }>;
}

export function inheritanceIn(db: ForeignDatabase): Inheritance {
  const memo = new Map(db.memos(COMPUTERS_MEMO.topic)).get(COMPUTERS_MEMO.key);
  const known = knownComputers.safeParse(parseJson(memo ?? '[]')).data ?? [];
  const byId = new Map(
    known.map(({ computer, origin, latestId, places }) => [
      computer.id,
      { computer: { ...computer, id: latestId }, origin, places, contents: new Contents() },
    ]),
  );
  const entries = Array.from(byId.size > 0 ? db.imports() : []).flatMap((row) => {
    const { computer, file_id, last_id } = checked(ledgerRow, row, 'an imported file');
    const contents = byId.get(computer)?.contents;
    return contents ? [[file_id, { contents, last: last_id }] as const] : [];
  });
  return { computers: [...byId.values()], entries: new Map(entries) };
}
