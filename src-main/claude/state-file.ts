/** Claude Code's `.claude.json`, which records each folder in which it was started. */
import { decode } from '../../src-shared/text/encoding.ts';
import { readRegular } from '../system/files.ts';
import { asObject, parseObject } from '../system/json.ts';

const LARGEST_STATE_FILE = 128 * 2 ** 20;

export interface State {
  readonly projects: readonly string[];
  /** The repositories whose instructions the user has allowed to load files from outside. */
  readonly approved: readonly string[];
}

/** What the file says, or why it cannot be used, as a clause that follows "because". */
export function readState(file: string): State | string {
  const reading = readRegular(file, LARGEST_STATE_FILE);
  if (reading.state === 'missing') return { projects: [], approved: [] };
  if (reading.state === 'unreadable') return reading.cause;
  const json = parseObject(decode(reading.bytes).text);
  if (!json) return 'it is not valid JSON';
  const records = asObject(json.projects ?? {});
  if (!records) return 'its "projects" is not an object';
  const projects = Object.keys(records);
  const approved = projects.filter((folder) => asObject(records[folder])?.hasClaudeMdExternalIncludesApproved);
  return { projects, approved };
}
