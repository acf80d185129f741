/** A repair as plain data: what to write, worked out from what is on disk now. Nothing here writes. */

import type { FilePreview, Preview } from '../../src-shared/api/views.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { FORGOTTEN, FORGOTTEN_WARNING } from '../../src-shared/domain/storage.ts';
import { isProjectList } from '../../src-shared/domain/stores.ts';
import { proseDiff } from '../../src-shared/text/diff.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import { textsOf, without } from '../../src-shared/text/lines.ts';
import type { Doc } from '../../src-shared/text/lines.ts';
import { docOf, readableText } from '../claude/memory-text.ts';
import { maskSecrets } from '../secrets/secrets.ts';
import { sha256 } from '../system/files.ts';
import type { Target } from './target.ts';

const MOST_PREVIEWED_LINES = 500;
/** For a whole preview: its files share them. */
const MOST_PREVIEWED_CHARACTERS = 1_000_000;
const MOST_PREVIEWED_ROWS = 10_000;

export interface PlannedWrite {
  readonly target: Target;
  /** Null removes the file. */
  readonly bytes: Uint8Array | null;
  /** The text that the user expects to be replaced. Any other line that goes is pointed out first. */
  readonly expected?: Doc;
  /** The version that the text comes from. The write is refused if its path has since come to lead to another file. */
  readonly from?: Id;
}

export interface Relinking {
  /** The memory folder that is copied, and the project that gets it, unless the user's own subagent does. */
  readonly source: string;
  readonly project: string | null;
  /** Those that may name the project's memory folder. */
  readonly settingsFiles: readonly string[];
}

export interface Plan {
  readonly kind: string;
  readonly writes: readonly PlannedWrite[];
  /** The incidents that it settles, and the operation that it takes back. */
  readonly incidents?: readonly Id[];
  readonly undoes?: Id;
  readonly relinks?: Relinking;
  /** The versions that it takes from files in the ledger of imports. */
  readonly brings?: readonly { readonly imported: Id; readonly version: Id }[];
  readonly alwaysAsk?: boolean;
  /** Shown before, and again with the notes after. */
  readonly warnings?: readonly string[];
  /** Where a merge was not clean, in plain sentences. They are shown with the warnings. */
  readonly doubts?: readonly string[];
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
  const files = writes.map((write) => previewWrite(write, 1 / writes.length));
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
  const forgotten = writes.some(addsMarker) ? [FORGOTTEN_WARNING] : [];
  const warnings = [...new Set([...(plan.warnings ?? []), ...(plan.doubts ?? []), ...forgotten])];
  if (!writes.some(({ target }) => isProjectList(target))) return warnings;
  return [
    ...warnings,
    'The Claude desktop app should be closed first: while open, it may write its own project list over this one.',
  ];
}

/** `share` is this file's part of the preview's room. */
function previewWrite({ target, bytes, expected }: PlannedWrite, share: number): FilePreview {
  const [now, next] = [docOf(target.store, target.bytes), docOf(target.store, bytes)];
  const removes = without(now.lines, next);
  const [adds, discards] = [without(next.lines, now), expected ? without(removes, expected) : removes];
  // Keys are masked before the texts are cut into pieces that no rule would know.
  const text = maskSecrets(readableText(target.store, bytes));
  const diff = proseDiff(maskSecrets(readableText(target.store, target.bytes)), text);
  const rows = diff.rows.slice(0, Math.ceil(MOST_PREVIEWED_ROWS * share));
  const longest = Math.ceil(MOST_PREVIEWED_CHARACTERS * share);
  return {
    path: target.path,
    realPath: target.realPath === target.path ? null : target.realPath,
    name: target.name,
    action: bytes ? (target.bytes ? 'replace' : 'create') : 'delete',
    adds: textsOf(adds.slice(0, MOST_PREVIEWED_LINES)),
    removes: textsOf(removes.slice(0, MOST_PREVIEWED_LINES)),
    discards: textsOf(discards.slice(0, MOST_PREVIEWED_LINES)),
    diff: { ...diff, rows, truncated: diff.truncated || rows.length < diff.rows.length },
    text: text.length > longest ? `${text.slice(0, longest)}…` : text,
  };
}
