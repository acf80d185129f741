/**
 * All that a front end may import from the engine. The parts that open the history are loaded on demand, so that the
 * main thread of the app and of `watch` stays small.
 */
import type { Api, ReadMethodName, WatchEvent } from '../../src-shared/api/methods.ts';
import type { Status } from '../../src-shared/domain/model.ts';
import type { Machine } from '../system/machine.ts';
import type { Lookups } from './look-ups/look-ups.ts';

/** The app needs its settings also while the engine is busy or down. */
export { SettingsFile } from '../settings/settings-file.ts';
export { EngineHost } from './host.ts';
export type { PowerEvent } from './host.ts';
export type { ListedVersion, Lookups, OpenLoss } from './look-ups/look-ups.ts';

/** What a person can paste into a bug report. It brings the rules for keys with it. */
export async function diagnostics(machine: Machine, version: string, status: Status | null): Promise<string> {
  const report = await import('./diagnostics.ts');
  return report.diagnostics(machine, version, status);
}

/** For one command: scans first unless a watcher runs, and gives exact text. `warn` is for standard error. */
export async function withCommandApi<Result>(
  machine: Machine,
  warn: (message: string) => void,
  job: (api: Api) => Result | Promise<Result>,
): Promise<Result> {
  const { runCommand } = await import('./one-shot.ts');
  return runCommand(machine, warn, job);
}

/** The events of whichever process watches, with exact text, until `signal` ends it. */
export async function followEvents(
  machine: Machine,
  warn: (message: string) => void,
  signal: AbortSignal,
): Promise<AsyncIterable<WatchEvent>> {
  const { follow } = await import('./follow.ts');
  return follow(machine, warn, signal);
}

/** Reads what is stored, with keys masked. It scans nothing, takes no lock and writes nothing. */
export async function withReader<Result>(
  machine: Machine,
  job: (api: Api<ReadMethodName>) => Result | Promise<Result>,
): Promise<Result> {
  const { runReader } = await import('./reader.ts');
  return runReader(machine, job);
}

/** Like `withReader`, for a model that works in `folder`: it sees only that project and the user's own files. */
export async function withLookups<Result>(
  machine: Machine,
  folder: string,
  job: (lookups: Lookups) => Result,
): Promise<Result> {
  const { runLookups } = await import('./look-ups/look-ups.ts');
  return runLookups(machine, folder, job);
}
