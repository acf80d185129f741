/** `spaces.json`: Cowork's list of projects, with their instructions and folders. */
import { asList, asObject, asText, parseObject } from '../system/json.ts';
import type { JsonObject } from '../system/json.ts';
import { pathsOf, resolvePath } from '../system/paths.ts';
import { fromLinuxPath, wslShareOf } from './wsl.ts';

/** Cowork's own list is five deep. Comparing or printing a far deeper one would use up the stack. */
const DEEPEST_NESTING = 100;

export interface Space {
  readonly id: string;
  readonly name: string;
  readonly instructions: string;
  readonly folders: readonly string[];
  readonly archived: boolean;
  /** Everything that the file says of it, known or not. */
  readonly entry: JsonObject;
}

/** Null when the text is not a JSON object. */
export function parseSpaces(text: string | null): Space[] | null {
  const root = parseObject(text);
  return root && spacesIn(root);
}

export function spacesIn(root: JsonObject): Space[] {
  return asList(root.spaces).flatMap((item) => {
    const entry = asObject(item);
    const id = entry && (asText(entry.id) ?? asText(entry.name));
    if (!entry || !id) return [];
    return {
      id,
      name: asText(entry.name) ?? id,
      instructions: asText(entry.instructions) ?? '',
      folders: absolutePaths(asList(entry.folders).map((folder) => asObject(folder)?.path)),
      archived: Boolean(entry.isArchived ?? entry.archived ?? entry.archivedAt),
      entry,
    };
  });
}

/** Why this list of projects cannot be merged, or null if it can. */
export function nestingProblemOf(text: string): string | null {
  let level: unknown[] = [parseObject(text)];
  for (let depth = 0; depth <= DEEPEST_NESTING; depth++) {
    const containers = level.filter((value) => typeof value === 'object' && value !== null);
    if (containers.length === 0) return null;
    level = containers.flatMap((container) => Object.values(container));
  }
  return `This list of projects is nested more than ${DEEPEST_NESTING} deep, so it cannot be merged. Every version is kept, and can be restored whole.`;
}

/** `source` is the file that names them: inside a WSL distro, they are Linux paths. */
export function absolutePaths(values: readonly unknown[], source = '', platform = process.platform): string[] {
  const share = wslShareOf(source);
  return values
    .filter((value) => typeof value === 'string')
    .filter((value) => pathsOf(platform).isAbsolute(value) && !value.includes('\0'))
    .map((value) => (share && value.startsWith('/') ? fromLinuxPath(share, value) : resolvePath(value, platform)));
}
