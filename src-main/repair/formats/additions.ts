/** Adds what is new in another computer's text to a file, which keeps its lines, its encoding and its line ends. Pure. */
import { isProjectList } from '../../../src-shared/domain/stores.ts';
import type { StoredPath } from '../../../src-shared/domain/stores.ts';
import { withAdditions } from '../../../src-shared/merge/add-only.ts';
import { decode } from '../../../src-shared/text/encoding.ts';
import { lineKey, splitLines } from '../../../src-shared/text/lines.ts';
import { keyInSpace } from '../../claude/memory-text.ts';
import { spacesIn } from '../../claude/spaces.ts';
import type { Space } from '../../claude/spaces.ts';
import { asList, asObject, asText, parseObject } from '../../system/json.ts';
import type { JsonObject } from '../../system/json.ts';
import { endsInsideLine, joined } from './markdown.ts';
import { encodedLike } from './merge-bytes.ts';
import { printed, refuseIfTooDeep } from './project-list.ts';

/** `unwanted` has keys as in the file's `Doc`. */
export function withAdditionsFrom(
  file: StoredPath,
  current: Uint8Array,
  source: Uint8Array,
  unwanted: ReadonlySet<string>,
): Uint8Array {
  const add = isProjectList(file) ? addToProjectList : addToMarkdown;
  return encodedLike(add(decode(current).text, decode(source).text, unwanted), current, source);
}

function addToMarkdown(current: string, source: string, unwanted: ReadonlySet<string>): string {
  const before = splitLines(current);
  const lines = withAdditions(before, splitLines(source), unwanted);
  if (lines.length === before.length) return current;
  return joined(lines, [current, source], endsInsideLine(current) && lines.at(-1) === before.at(-1));
}

function addToProjectList(current: string, source: string, unwanted: ReadonlySet<string>): string {
  refuseIfTooDeep(current, source);
  const root = parseObject(current) ?? {};
  const ours = new Map(spacesIn(root).map((space) => [space.id, space]));
  const changed = new Map<unknown, JsonObject>();
  const added: JsonObject[] = [];
  for (const [id, [theirs]] of Map.groupBy(spacesIn(parseObject(source) ?? {}), (space) => space.id)) {
    const here = ours.get(id);
    if (theirs && here) changed.set(here.entry, addToProject(here, theirs, unwanted));
    else if (theirs && !unwanted.has(keyInSpace(theirs, 'project'))) added.push(theirs.entry);
  }
  if (changed.size + added.length === 0) return current;
  const spaces = [...asList(root.spaces).map((entry) => changed.get(entry) ?? entry), ...added];
  return printed({ ...root, spaces }, [current]);
}

function addToProject(here: Space, theirs: Space, unwanted: ReadonlySet<string>): JsonObject {
  const isUnwanted = (key: string): boolean => unwanted.has(keyInSpace(here, key));
  const keys = new Set(splitLines(theirs.instructions).map(lineKey).filter(isUnwanted));
  const instructions = addToMarkdown(here.instructions, theirs.instructions, keys);
  const attached = new Set(asList(here.entry.folders).map(folderOf));
  const folders = asList(theirs.entry.folders).filter((entry) => {
    const folder = folderOf(entry);
    return folder && !attached.has(folder) && !isUnwanted(folder);
  });
  return {
    ...here.entry,
    ...(instructions !== here.instructions && { instructions }),
    ...(folders.length > 0 && { folders: [...asList(here.entry.folders), ...folders] }),
  };
}

function folderOf(entry: unknown): string | null {
  return asText(asObject(entry)?.path) ?? null;
}

/** A list of projects, with each attached folder where `placeOf` says. */
export function withFoldersMoved(list: Uint8Array, placeOf: (folder: string) => string): Uint8Array {
  const { text } = decode(list);
  refuseIfTooDeep(text);
  const root = parseObject(text);
  if (!root || !Array.isArray(root.spaces)) return list;
  const moved = (entry: unknown): unknown => {
    const folder = folderOf(entry);
    return folder ? { ...asObject(entry), path: placeOf(folder) } : entry;
  };
  const spaces = asList(root.spaces).map((entry) => {
    const space = asObject(entry);
    return space && Array.isArray(space.folders) ? { ...space, folders: asList(space.folders).map(moved) } : entry;
  });
  return encodedLike(printed({ ...root, spaces }, [text]), list, list);
}
