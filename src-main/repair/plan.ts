/** A repair as plain data: what to write, worked out from what is on disk now. Nothing here writes. */

import { decode } from '../../src-shared/encoding.ts';
import { textsOf, without } from '../../src-shared/lines.ts';
import type { Doc } from '../../src-shared/lines.ts';
import type { Id, Problem } from '../../src-shared/model.ts';
import { FORGOTTEN, FORGOTTEN_WARNING } from '../../src-shared/storage.ts';
import type { FilePreview, Preview } from '../../src-shared/views.ts';
import type { Atlas } from '../claude/atlas.ts';
import { docOf } from '../claude/memory-text.ts';
import { sha256 } from '../files.ts';
import type { History } from '../history/history.ts';
import type { Target } from './target.ts';

const MOST_PREVIEWED_LINES = 500;

export interface Workshop {
  readonly history: History;
  readonly atlas: Atlas;
  reportMishaps(problems: readonly Problem[]): void;
}

export interface PlannedWrite {
  readonly target: Target;
  /** Null removes the file, which only an undo does. */
  readonly bytes: Uint8Array | null;
  /** The text that the user expects to be replaced. Any other line that goes is pointed out first. */
  readonly expected?: Doc;
}

export interface Plan {
  readonly kind: string;
  readonly writes: readonly PlannedWrite[];
  /** The incident that it settles, and the operation that it takes back. */
  readonly incident?: Id;
  readonly undoes?: Id;
  /** The memory folder that it copies, and the project that gets it. */
  readonly relinks?: { readonly source: string; readonly project: string };
  readonly alwaysAsk?: boolean;
  /** Shown before, and again with the notes after. */
  readonly warnings?: readonly string[];
  readonly notes?: readonly string[];
}

export function hashOf(bytes: Uint8Array | null): string | null {
  return bytes && sha256(bytes);
}

/** The writes that change something, one for each real file. */
export function effectiveWrites({ writes }: Plan): PlannedWrite[] {
  const byFile = new Map(writes.map((write) => [write.target.realPath, write]));
  return [...byFile.values()].filter(({ target, bytes }) => target.sha256 !== hashOf(bytes));
}

export function tokenOf(plan: Plan): string {
  const steps = effectiveWrites(plan).map(({ target, bytes }) => [target.realPath, target.sha256, hashOf(bytes)]);
  return sha256(Buffer.from(JSON.stringify(steps)));
}

export function previewOf(plan: Plan): Preview {
  const writes = effectiveWrites(plan);
  const files = writes.map(previewWrite);
  const warnings = warningsOf(plan, writes);
  const askFirst =
    files.length > (plan.alwaysAsk ? 0 : 1) || warnings.length > 0 || files.some((file) => file.discards.length > 0);
  return { files, warnings, askFirst, token: tokenOf(plan) };
}

function addsMarker({ target, bytes }: PlannedWrite): boolean {
  const pieces = (each: Uint8Array | null): number => (each ? decode(each).text.split(FORGOTTEN).length : 1);
  return pieces(bytes) > pieces(target.bytes);
}

export function warningsOf(plan: Plan, writes: readonly PlannedWrite[]): readonly string[] {
  const warnings = [...new Set([...(plan.warnings ?? []), ...(writes.some(addsMarker) ? [FORGOTTEN_WARNING] : [])])];
  if (!writes.some(({ target }) => target.store === 'cowork-projects')) return warnings;
  return [
    ...warnings,
    'The Claude desktop app should be closed first: while open, it may write its own project list over this one.',
  ];
}

function previewWrite({ target, bytes, expected }: PlannedWrite): FilePreview {
  const [now, next] = [docOf(target.store, target.bytes), docOf(target.store, bytes)];
  const removes = without(now.lines, next);
  const [adds, discards] = [without(next.lines, now), expected ? without(removes, expected) : removes];
  return {
    path: target.path,
    name: target.name,
    action: bytes ? (target.bytes ? 'replace' : 'create') : 'delete',
    adds: textsOf(adds.slice(0, MOST_PREVIEWED_LINES)),
    removes: textsOf(removes.slice(0, MOST_PREVIEWED_LINES)),
    discards: textsOf(discards.slice(0, MOST_PREVIEWED_LINES)),
  };
}
