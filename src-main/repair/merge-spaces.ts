/** Brings projects and their instructions back into `spaces.json`, which stays valid JSON. Pure. */
import { isDeepStrictEqual } from 'node:util';
import { decode, encode } from '../../src-shared/encoding.ts';
import { splitLines, toLine } from '../../src-shared/lines.ts';
import { keyInSpace, spaceLines } from '../claude/memory-text.ts';
import { parseSpaces } from '../claude/spaces.ts';
import type { Space } from '../claude/spaces.ts';
import { asList, asObject, parseObject } from '../files.ts';
import type { JsonObject } from '../files.ts';
import { mergeText } from './merge.ts';
import type { Mending } from './merge.ts';

export function mergeSpaces(beforeBytes: Uint8Array, currentBytes: Uint8Array | null, mending: Mending): Uint8Array {
  const [before, current] = [decode(beforeBytes), decode(currentBytes ?? new Uint8Array())];
  const [oldRoot, readable] = [parseObject(before.text), parseObject(current.text)];
  const root = readable ?? { ...oldRoot, spaces: [] };
  const spaces = parseSpaces(JSON.stringify(root)) ?? [];
  const entries = [...asList(root.spaces)];

  for (const [place, old] of (parseSpaces(before.text) ?? []).entries()) {
    const now = spaces.find((space) => space.id === old.id);
    const mended = mendSpace(old, now, mending);
    if (now) entries[entries.findIndex((entry) => isDeepStrictEqual(entry, now.entry))] = mended;
    else if (spaceLines(old).some(({ key }) => mending.wanted.has(key))) entries.splice(place, 0, mended);
  }

  const merged = { ...root, spaces: entries };
  if (currentBytes && !current.damaged && isDeepStrictEqual(merged, readable)) return currentBytes;
  if (isDeepStrictEqual(merged, oldRoot)) return beforeBytes;
  const like = readable ? current : before;
  const text = JSON.stringify(merged, null, /^[ \t]+/m.exec(like.text)?.[0]) + (like.text.endsWith('\n') ? '\n' : '');
  return encode(like.text.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text, like);
}

function mendSpace(old: Space, now: Space | undefined, { wanted, unwanted }: Mending): JsonObject {
  const keysIn = (chosen: ReadonlySet<string>): Set<string> =>
    new Set(
      splitLines(`${old.instructions}\n${now?.instructions ?? ''}`)
        .map((text) => toLine(text).key)
        .filter((key) => chosen.has(keyInSpace(old, key))),
    );
  const instructions = mergeText(old.instructions, now?.instructions ?? '', {
    wanted: keysIn(wanted),
    unwanted: keysIn(unwanted),
  });
  const entry = { ...(now ?? old).entry, ...(instructions !== (now ?? old).instructions && { instructions }) };
  const missing = old.folders.filter(
    (folder) => now && wanted.has(keyInSpace(old, folder)) && !now.folders.includes(folder),
  );
  const returning = asList(old.entry.folders).filter((folder) => missing.includes(String(asObject(folder)?.path)));
  return returning.length ? { ...entry, folders: [...asList(now?.entry.folders), ...returning] } : entry;
}
