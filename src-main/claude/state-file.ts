import { asObject, parseObject, readText } from '../system/files.ts';
import type { JsonObject } from '../system/files.ts';

const LARGEST_STATE_FILE = 128 * 2 ** 20;

/** What Claude Code's `.claude.json` records of each folder in which it was started. */
export function projectsInState(file: string): JsonObject {
  return asObject(parseObject(readText(file, LARGEST_STATE_FILE))?.projects) ?? {};
}
