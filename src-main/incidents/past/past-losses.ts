/** Judges one file's rebuilt past. Edits may have gone unseen between two versions, so the doubt goes to an edit. */

import path from 'node:path';
import { isSameWriter, isStanding } from '../../../src-shared/domain/model.ts';
import { FORGOTTEN } from '../../../src-shared/domain/storage.ts';
import { formatOf, hasTaskCopies } from '../../../src-shared/domain/stores.ts';
import { docFrom, without } from '../../../src-shared/text/lines.ts';
import type { Doc, Line } from '../../../src-shared/text/lines.ts';
import { isIndex, noteOf } from '../../claude/memory-index.ts';
import type { FileRecord } from '../../history/files.ts';
import type { History } from '../../history/history.ts';
import type { VersionRecord } from '../../history/versions.ts';
import { linesWithSecrets } from '../../secrets/secrets.ts';
import type { Work } from '../../system/slices.ts';
import { judge } from '../../verdicts/judge.ts';
import { bulkOf, CLEARLY, notReworded } from '../../verdicts/rewording.ts';
import type { LossVerdict } from '../../verdicts/verdict.ts';
import { endingOf, roleOf, VERSIONS_READ } from '../evidence.ts';
import { livesOn } from '../moves.ts';
import { knownLossBy } from './known-loss.ts';
import { loadedFormOf, onlyConfirms } from './loaded-form.ts';
import type { Whereabouts } from './whereabouts.ts';

/** Fewer new lines than this, taken out again by nobody known, were the user rejecting a lesson. */
const FEWEST_UNEXPLAINED_LINES = 3;
const LOSS_KINDS = ['rollback', 'stale-overwrite', 'wiped', 'deleted', 'trimmed'] as const;

export interface PastLoss extends LossVerdict {
  readonly file: FileRecord;
  readonly before: VersionRecord;
  readonly after: VersionRecord;
}

interface Step {
  readonly file: FileRecord;
  /** Oldest first, ending with `before`. */
  readonly earlier: readonly VersionRecord[];
  readonly before: VersionRecord;
  readonly after: VersionRecord;
  /** The lines of `before` that no later version holds, and that the watcher never saw. */
  readonly missing: readonly Line[];
}

/** Newest first. */
export function* pastLossesOf(history: History, whereabouts: Whereabouts, file: FileRecord): Work<PastLoss[]> {
  const chain = yield* tellingVersionsOf(history, file);
  const docOf = (version?: VersionRecord): Doc => history.docs.of(file.store, version?.sha256 ?? null);
  const seenLater = { keys: new Set<string>() };
  const losses: PastLoss[] = [];
  for (const [place, after] of [...chain.entries()].reverse()) {
    yield;
    // Forgetting may have come between two steps.
    if (history.files.at(file.path)?.id !== file.id) return [];
    for (const key of docOf(after).keys) seenLater.keys.add(key);
    const before = chain[place - 1];
    if (!before || before.source === 'watched') continue;
    const gone = without(docOf(before).lines, seenLater).filter(({ text }) => !text.includes(FORGOTTEN));
    if (gone.length === 0 || isAccountedFor(history, after)) continue;
    const lastWatched = chain.findLast((version, i) => i < place && version.source === 'watched');
    const missing = without(gone, docOf(lastWatched), toldBefore(history, file), docFrom(linesWithSecrets(gone)));
    if (missing.length === 0) continue;
    const earlier = chain.slice(Math.max(0, place - VERSIONS_READ), place);
    const loss = lossIn(history, whereabouts, { file, earlier, before, after, missing });
    if (loss) losses.push({ ...loss, file, before, after });
  }
  return losses;
}

/** Oldest first. Of versions that say the same, the fuller one is the better to recover from. */
function* tellingVersionsOf(history: History, file: FileRecord): Work<VersionRecord[]> {
  const chain: VersionRecord[] = [];
  for (const version of history.versions.ofFile(file.id).reverse()) {
    const last = chain.at(-1);
    if (!last || !onlyConfirms(history, version, last)) chain.push(version);
    if (!version.exact) yield;
  }
  return chain;
}

/** By Stillkept's own hand, by git, by an incident that has nothing to learn, or by a verdict that is yet to come. */
export function isAccountedFor(history: History, version: VersionRecord): boolean {
  if (knownLossBy(history, version)) return false;
  const { id, verdict } = version;
  const cause = history.incidents.causedBy(id);
  return verdict === null || verdict === 'own' || verdict === 'git' || (cause !== undefined && !isStanding(cause.kind));
}

/** The lines that any incident has named, whatever became of it. */
function toldBefore({ incidents, files }: History, { realPath }: FileRecord): Doc {
  const losses = LOSS_KINDS.flatMap((kind) => incidents.onRealFile(kind, realPath)).flatMap(({ id }) =>
    incidents.losses(id),
  );
  const paths = new Set(files.leadingTo(realPath).map(({ id }) => id));
  return docFrom(losses.flatMap(({ fileId, lost }) => (paths.has(fileId) ? lost : [])));
}

function lossIn(history: History, whereabouts: Whereabouts, step: Step): LossVerdict | null {
  const { file, before, after, missing } = step;
  const known = knownLossBy(history, after);
  const verdict = known ? { ...known.verdict, lost: missing, returned: [] } : verdictOn(history, step);
  if (!verdict) return null;

  const held = history.docs.of(file.store, before.sha256);
  const missingKeys = docFrom(missing).keys;
  const candidates = verdict.lost.filter(({ key }) => missingKeys.has(key));
  const writtenSince = without(history.docs.of(file.store, file.sha256).lines, held, docFrom(verdict.returned));
  const isBulkLoss = verdict.kind === 'deleted' || verdict.kind === 'wiped';
  const lost = whereabouts.nowhereElse(file, before, notReworded(candidates, writtenSince, CLEARLY));
  if (lost.length === 0) return null;
  const loss = { ...verdict, lost };
  if (known) return loss;
  return (isBulkLoss && livesOn(held, lost)) || looksMeant(history, step, loss) ? null : loss;
}

function verdictOn(history: History, { file, earlier, before, after, missing }: Step): LossVerdict | null {
  if (after.sha256 === null) return { kind: 'deleted', rule: 'file-deleted', lost: missing, returned: [] };
  const isExact = after.exact && earlier.every(({ exact }) => exact);
  const docOf = (version: VersionRecord): Doc =>
    isExact ? history.docs.of(file.store, version.sha256) : loadedFormOf(history, version);
  const leadsToGoneNote = (entry: Line): boolean => history.files.at(noteOf(entry, file.path) ?? '')?.sha256 === null;
  const unwanted = docFrom(isIndex(file) ? missing.filter(leadsToGoneNote) : []);
  const verdict = judge({
    history: earlier.map((version) => ({ doc: docOf(version), verdict: 'edit', at: version.at })),
    after: docOf(after),
    role: roleOf(file),
    format: formatOf(file),
    name: path.basename(file.path),
    ending: isExact ? endingOf(history, file, before, after) : undefined,
    unwanted: unwanted.keys,
  });
  if (verdict.kind === 'edit' || verdict.kind === 'trimmed') return null;
  // A wipe takes what does not load, too.
  return verdict.kind === 'wiped' && after.exact ? { ...verdict, lost: without(missing, unwanted) } : verdict;
}

function looksMeant({ docs }: History, { file, earlier, before, after }: Step, loss: LossVerdict): boolean {
  const { author } = after;
  const docOf = ({ sha256 }: VersionRecord): Doc => docs.of(file.store, sha256);
  // Many small edits that nobody saw add up to another text of much the same size.
  if (loss.rule === 'sentences-gone') return !author && bulkOf(docOf(after).lines) * 2 > bulkOf(docOf(before).lines);
  if (loss.kind === 'wiped' || loss.kind === 'deleted') return false;
  if (author) {
    const adderOf = ({ key }: Line): VersionRecord | undefined =>
      earlier[earlier.findLastIndex((version) => !docOf(version).keys.has(key)) + 1];
    return loss.lost.every((line) => isSameWriter(author, adderOf(line)?.author ?? null));
  }
  const isOldCopy = hasTaskCopies(file) || after.modifiedAt < before.at;
  return !isOldCopy && loss.lost.length < FEWEST_UNEXPLAINED_LINES;
}
