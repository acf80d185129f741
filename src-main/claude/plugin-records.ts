/**
 * How the plugin's servers tell the engine what they saw. A server must never wait for the history, so it leaves small
 * files in the data folder, which a watcher or the next command takes in. They hold no text of any memory file.
 */
import fs from 'node:fs';
import path from 'node:path';
import { dataFolder } from '../system/data-folder.ts';
import { namesIn, readText, statOrNull } from '../system/files.ts';
import { asText, parseObject } from '../system/json.ts';
import type { Machine } from '../system/machine.ts';

const RECORDS_FOLDER = 'plugin-records';
export const USE_MARK = 'plugin-used';
/** Past this the oldest go, so the folder stays small even if Stillkept never runs again. */
export const MOST_RECORDS = 1000;
const LARGEST_RECORD = 16_384;

interface AboutFile {
  readonly path: string;
  readonly session: string;
  readonly subagent?: string;
}

/** A Write was refused, because it would have dropped this many lines that its session never saw. */
export interface PreventedLoss extends AboutFile {
  readonly kind: 'prevented';
  readonly lines: number;
}

/** A file changed while a shell command ran. The times are the real clock's, as a file's own are. */
export interface ShellWrite extends AboutFile {
  readonly kind: 'shell-write';
  /** The folder in which the session was started. */
  readonly folder: string;
  readonly from: number;
  readonly to: number;
  /** The file's ctime when the command had ended; null if the file was gone. */
  readonly changedAt: number | null;
}

export type PluginRecord = (PreventedLoss | ShellWrite) & { readonly at: number };

let recordsLeft = 0;

/** Never throws: a record that cannot be left must not get in a session's way. */
export function leaveRecord(machine: Machine, record: PreventedLoss | ShellWrite): void {
  const folder = path.join(dataFolder(machine), RECORDS_FOLDER);
  const at = Math.floor(machine.now());
  const file = path.join(folder, `${at}-${process.pid}-${recordsLeft++}`);
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    fs.writeFileSync(`${file}.part`, JSON.stringify({ ...record, at }), { mode: 0o600 });
    fs.renameSync(`${file}.part`, `${file}.json`);
    dropRecords(machine, namesIn(folder).sort().slice(0, -MOST_RECORDS));
    // A watcher hears of the data folder's own entries, not of theirs.
    markPluginUsed(machine);
  } catch {
    // The disk is full or read-only.
  }
}

/** By name, oldest first. Null stands for a file that is no record. */
export function waitingRecords(machine: Machine): Map<string, PluginRecord | null> {
  const folder = path.join(dataFolder(machine), RECORDS_FOLDER);
  const names = namesIn(folder).filter((name) => name.endsWith('.json'));
  return new Map(names.sort().map((name) => [name, recordFrom(readText(path.join(folder, name), LARGEST_RECORD))]));
}

export function dropRecords(machine: Machine, names: Iterable<string>): void {
  for (const name of names) {
    try {
      fs.unlinkSync(path.join(dataFolder(machine), RECORDS_FOLDER, name));
    } catch {
      // Another process was first.
    }
  }
}

function recordFrom(text: string | null): PluginRecord | null {
  const found = parseObject(text);
  if (!found || !asText(found.path) || !asText(found.session)) return null;
  const numbers = found.kind === 'prevented' ? [found.lines] : [found.from, found.to, found.changedAt ?? 0];
  const isKnownKind = found.kind === 'prevented' || (found.kind === 'shell-write' && typeof found.folder === 'string');
  const isWhole =
    [found.at, ...numbers].every(Number.isFinite) && !Number.isNaN(new Date(found.at as number).getTime());
  return isKnownKind && isWhole ? (found as unknown as PluginRecord) : null;
}

/** Notes that a session uses the plugin just now. Never throws. */
export function markPluginUsed(machine: Machine): void {
  try {
    fs.mkdirSync(dataFolder(machine), { recursive: true, mode: 0o700 });
    fs.writeFileSync(path.join(dataFolder(machine), USE_MARK), '', { mode: 0o600 });
    const now = new Date(machine.now());
    fs.utimesSync(path.join(dataFolder(machine), USE_MARK), now, now);
  } catch {
    // Settings then shows an earlier time.
  }
}

/** When a session last used the plugin, or null if none has. */
export function pluginLastUsed(machine: Machine): number | null {
  return statOrNull(path.join(dataFolder(machine), USE_MARK))?.mtimeMs ?? null;
}
