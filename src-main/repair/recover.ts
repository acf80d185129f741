/** Plans that reverse what an incident did and keep everything written since. */

import path from 'node:path';
import { docFrom, without } from '../../src-shared/lines.ts';
import type { Doc, Line } from '../../src-shared/lines.ts';
import type { Id, Store } from '../../src-shared/model.ts';
import { count } from '../../src-shared/phrases.ts';
import { INDEX_NAME, isNote, noteOf } from '../claude/memory-index.ts';
import { docOf } from '../claude/memory-text.ts';
import type { Loss } from '../history/incidents.ts';
import { SAME_MOMENT_MS } from '../incidents/moment.ts';
import { Refusal } from '../refusal.ts';
import { linesWithSecrets } from '../secrets.ts';
import { notReworded, PLAUSIBLY } from '../verdicts/rewording.ts';
import { mergeSpaces } from './merge-spaces.ts';
import { debrisOf, mergeBytes } from './merge.ts';
import type { Plan, PlannedWrite, Workshop } from './plan.ts';
import { planShrinkIndex } from './shrink-index.ts';
import { inspectTarget } from './target.ts';

export interface Pick {
  readonly after: Id;
  readonly index: number;
}

export interface Mend {
  readonly path: string;
  /** The text that had the wanted lines. */
  readonly source: Uint8Array;
  readonly wanted: readonly Line[];
  readonly unwanted: readonly string[];
}

export function planRecover(workshop: Workshop, incident: Id, picks?: readonly Pick[]): Plan {
  const { incidents } = workshop.history;
  const { kind } = incidents.get(incident);
  const losses = incidents.losses(incident);
  const [first] = losses;
  if (kind === 'index-overflow' && first)
    return planShrinkIndex(workshop, workshop.history.files.get(first.fileId).path);
  if (losses.length === 0 || kind === 'secret')
    throw new Refusal(`Incident ${incident} (${kind}) lost no text, so there is nothing to recover.`);
  const plan = planRecovery(workshop, losses, picks);
  return picks ? plan : { ...plan, incident };
}

export function planRecovery(workshop: Workshop, losses: readonly Loss[], picks?: readonly Pick[]): Plan {
  const mends = losses.toReversed().flatMap((loss) => {
    const picked = picks?.filter(({ after }) => after === loss.after).flatMap(({ index }) => loss.lost[index] ?? []);
    return picked?.length === 0 ? [] : mendOf(workshop, loss, picked?.length === loss.lostCount ? undefined : picked);
  });
  const writes = writesFor(workshop, [...mends, ...indexMends(workshop, losses, mends)]);
  return { kind: 'recover', writes, notes: picks ? [] : losses.flatMap((loss) => keysLeftOut(workshop, loss)) };
}

function keysLeftOut({ history }: Workshop, { fileId, before, after }: Loss): string[] {
  const { store, path: file } = history.files.get(fileId);
  const docAt = (version: Id): Doc => history.docs.of(store, history.versions.get(version).sha256);
  const { length } = linesWithSecrets(without(docAt(before).lines, docAt(after)));
  const lines = count(length, 'line with a key or token was', 'lines with a key or token were');
  return length ? [`${lines} left out of ${path.basename(file)}. Version ${before} in its history is whole.`] : [];
}

/** Several mends of one file build on each other. None brings back a key. */
export function writesFor(workshop: Workshop, mends: readonly Mend[]): PlannedWrite[] {
  const writes = new Map<string, PlannedWrite>();
  for (const { path: file, source, wanted, unwanted } of mends) {
    const target = inspectTarget(workshop, file);
    const earlier = writes.get(target.realPath);
    const now = docOf(target.store, target.bytes);
    const keys = docFrom(linesWithSecrets(without(docOf(target.store, source).lines, now)));
    const mending = { wanted: docFrom(without(wanted, keys)).keys, unwanted: keys.keys.union(new Set(unwanted)) };
    const bytes = mergerFor(target.store)(source, earlier ? earlier.bytes : target.bytes, mending);
    // A merge takes out only what the loss put in, so nothing here should surprise.
    writes.set(target.realPath, { target, bytes, expected: now });
  }
  return [...writes.values()];
}

function mergerFor(store: Store): typeof mergeBytes {
  return store === 'cowork-projects' ? mergeSpaces : mergeBytes;
}

function mendOf({ history }: Workshop, loss: Loss, picked: readonly Line[] | undefined): Mend {
  const { path: file, store } = history.files.get(loss.fileId);
  const [before, after] = [history.versions.get(loss.before), history.versions.get(loss.after)];
  const [source, damaged] = [history.blobs.get(before.sha256) ?? new Uint8Array(), history.blobs.get(after.sha256)];
  const old = history.docs.of(store, before.sha256);
  const all = loss.lostCount > loss.lost.length ? without(old.lines, history.docs.of(store, after.sha256)) : loss.lost;
  const rivals = picked
    ? without(loss.returned, docFrom(notReworded(loss.returned, picked, PLAUSIBLY)))
    : loss.returned;
  const debris = damaged && loss.kind !== 'trimmed' ? debrisOf(damaged, picked ?? all, old.keys) : [];
  return { path: file, source, wanted: picked ?? all, unwanted: [...rivals.map((line) => line.key), ...debris] };
}

/** A note that comes back needs its entry in the index, if that went with it. */
function indexMends({ history }: Workshop, losses: readonly Loss[], mends: readonly Mend[]): Mend[] {
  const mended = new Set(mends.map((mend) => mend.path));
  const notes = losses
    .filter((loss) => loss.kind === 'deleted')
    .map((loss) => ({ file: history.files.get(loss.fileId), at: history.versions.get(loss.after).at }))
    .filter(({ file }) => isNote(file) && mended.has(file.path));
  return [...Map.groupBy(notes, ({ file }) => path.join(path.dirname(file.path), INDEX_NAME))].flatMap(
    ([file, group]) => {
      const index = history.files.at(file);
      if (!index?.sha256) return [];
      const { versions, docs, blobs } = history;
      const then = versions.asOf(index.id, (group[0]?.at ?? 0) - SAME_MOMENT_MS) ?? versions.first(index.id);
      const source = blobs.get(then?.sha256 ?? null);
      const unlisted = new Set(group.map((note) => note.file.path));
      for (const entry of docs.of(index.store, index.sha256).lines) unlisted.delete(noteOf(entry, file) ?? '');
      const wanted = docOf(index.store, source).lines.filter((entry) => unlisted.has(noteOf(entry, file) ?? ''));
      return source && wanted.length ? { path: file, source, wanted, unwanted: [] } : [];
    },
  );
}
