/**
 * Each look-up runs in a process of its own. So the server stays small, never has the history open, and answers hooks
 * however long a look-up takes.
 */
import { execFile } from 'node:child_process';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { LookupTool } from '../../src-shared/plugin/names.ts';
import { codeOf } from '../system/files.ts';

const LOOKUP_PATIENCE_MS = 15_000;
/** It lies beside this file both in the source and in the bundle. */
const PROGRAM = path.join(path.dirname(fileURLToPath(import.meta.url)), `look-up${path.extname(import.meta.url)}`);

export interface LookupRequest {
  readonly folder: string;
  readonly tool: LookupTool;
  readonly input: unknown;
}

export interface LookupResult {
  readonly text: string;
  readonly isError?: true;
}

export async function lookUp(request: LookupRequest, signal: AbortSignal): Promise<LookupResult> {
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
  const options = { env, signal, timeout: LOOKUP_PATIENCE_MS, windowsHide: true };
  try {
    const running = promisify(execFile)(process.execPath, [PROGRAM], options);
    // A process that did not start is reported by the promise.
    running.child.stdin?.on('error', () => undefined).end(JSON.stringify(request));
    return JSON.parse((await running).stdout) as LookupResult;
  } catch (error) {
    const timedOut = error instanceof Error && 'killed' in error && error.killed === true;
    if (timedOut) return { text: 'Stillkept’s history is busy, and did not answer in time. Try again.', isError: true };
    const cause = codeOf(error) ?? 'no answer';
    return {
      text: `Stillkept could not be run (${cause}). If it was moved or updated, start a new session.`,
      isError: true,
    };
  }
}
