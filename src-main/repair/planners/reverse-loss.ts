/** What a file should hold once one loss is reversed, with everything that was written since. */
import type { StoredPath } from '../../../src-shared/domain/stores.ts';
import { isEnclosed, unitsOf } from '../../../src-shared/merge/units.ts';
import { decode } from '../../../src-shared/text/encoding.ts';
import { docFrom, splitLines, without } from '../../../src-shared/text/lines.ts';
import type { Line } from '../../../src-shared/text/lines.ts';
import { wordsOf } from '../../../src-shared/text/words.ts';
import { docOf } from '../../claude/memory-text.ts';
import type { Loss } from '../../history/incidents.ts';
import type { HistoryView } from '../../history/view.ts';
import { notReworded, PLAUSIBLY } from '../../verdicts/rewording.ts';
import {
  areSameBytes,
  doubtsAboutBroken,
  isCodeOrJson,
  mended,
  mergeBytes,
  withoutDebris,
  withoutLines,
  withoutNewKeys,
} from '../formats/merge-bytes.ts';
import type { MergedBytes } from '../formats/merge-bytes.ts';
import { surplusKeys, withChosenLines } from './bring-back.ts';
import { isInexact, sourceBytesOf } from './inexact.ts';
import { staleBaseOf } from './stale-base.ts';

/** A shorter line may well stand in two places. */
const FEWEST_WORDS_OF_A_DOUBLE = 3;
const NO_BASE = 'The text that the other writer started from is not in the history, so the merge had to guess it.';

export interface Reversal extends MergedBytes {
  /** The text from before the loss, less any keys. */
  readonly earlier: Uint8Array;
  readonly keysLeftOut: number;
}

interface Texts {
  readonly file: StoredPath;
  readonly earlier: Uint8Array;
  readonly damaged: Uint8Array | null;
  readonly current: Uint8Array | null;
}

/** With `picked`, only those of the lost lines come back. */
export function reverseLoss(
  history: HistoryView,
  loss: Loss,
  current: Uint8Array | null,
  picked?: readonly Line[],
): Reversal {
  const file = history.files.get(loss.fileId);
  const bytesOf = (version: number): Uint8Array | null => history.blobs.get(history.versions.get(version).sha256);
  const safe = withoutNewKeys(
    file,
    sourceBytesOf(history, history.versions.get(loss.before), current) ?? new Uint8Array(),
    current,
  );
  const texts = { file, earlier: safe.bytes, damaged: bytesOf(loss.after), current };
  if (picked) return { bytes: withPicked(texts, loss, picked), doubts: [], earlier: safe.bytes, keysLeftOut: 0 };
  const isExact = ![loss.before, loss.after].some((id) => isInexact(history.versions.get(id)));
  const merged = isExact
    ? withAll(texts, loss, staleBaseOf(history, loss))
    : { bytes: withLost(texts, loss), doubts: [] };
  return { ...merged, earlier: safe.bytes, keysLeftOut: safe.linesLeftOut };
}

/** An inexact text is no side for a merge: whatever it lacks would count as removed. */
function withLost(texts: Texts, loss: Loss): Uint8Array {
  const { file, earlier, damaged, current } = texts;
  const { store } = file;
  if (docOf(store, current).all.every(({ text }) => text.trim() === '')) return earlier;
  const isWhollyListed = loss.lost.length === loss.lostCount;
  return withPicked(
    texts,
    loss,
    isWhollyListed ? loss.lost : without(docOf(store, earlier).lines, docOf(store, damaged)),
  );
}

function withAll(texts: Texts, loss: Loss, staleBase: Uint8Array | null): MergedBytes {
  const { file, damaged, current } = texts;
  // Merging with a file that has since been emptied would take the emptying for an edit, and keep only the lost lines.
  const later = docOf(file.store, current).lines.length > 0 ? current : damaged;
  const base = staleBase ?? damaged;
  const earlier = staleBase ? texts.earlier : withoutTheLoss(texts, loss);
  let merged = mergeBytes(file, { base, earlier, later });
  if (isCodeOrJson(file, [earlier, later]))
    return { ...merged, doubts: [...merged.doubts, ...doubtsAboutBroken(current, merged.bytes)] };
  const doubled = doubledLines(texts, merged.bytes, loss);
  if (doubled.size > 0) {
    merged = mergeBytes(file, { base, earlier: withoutLines(file, earlier, ({ key }) => doubled.has(key)), later });
  }
  const hadToGuess = !staleBase && loss.kind === 'stale-overwrite';
  return hadToGuess ? { ...merged, doubts: [...merged.doubts, NO_BASE] } : merged;
}

/** What the write should have been: the earlier text with whatever was new in it. */
function withoutTheLoss({ file, earlier, damaged }: Texts, loss: Loss): Uint8Array {
  if (!damaged) return earlier;
  if (isCodeOrJson(file, [earlier, damaged])) return mended(file, earlier, damaged, loss.lost);
  const returned = docFrom(loss.returned).keys;
  const remains = withoutLines(file, withoutDebris(file, damaged, earlier), ({ key }) => returned.has(key));
  const remainsDoc = docOf(file.store, remains);
  if (without(remainsDoc.lines, docOf(file.store, earlier)).length === 0) return earlier;

  // A trim may also have reworded lines, and those stay reworded.
  const isWhollyListed = loss.kind !== 'wiped' && loss.lost.length === loss.lostCount;
  const lost = docFrom(loss.lost).keys;
  const { all } = docOf(file.store, earlier);
  const isLost = (line: Line | undefined): boolean => line !== undefined && (!isWhollyListed || lost.has(line.key));
  const saying = all.flatMap((line, place) => (line.key === '' ? [] : place));
  let next = 0;
  const isWanted = all.map((line, place) => {
    if (line.key !== '') return isLost(line);
    // A rule, or a line of bare signs, belongs to the line below it.
    while ((saying[next] ?? Infinity) < place) next++;
    return isLost(all[saying[next] ?? saying.at(-1) ?? -1]);
  });
  return withChosenLines(file, remains, earlier, (_, place) => isWanted[place] === true);
}

/** An old line that came back in the place of a picked one makes way for it. */
function withPicked({ file, earlier, damaged, current }: Texts, loss: Loss, picked: readonly Line[]): Uint8Array {
  const rivals = docFrom(without(loss.returned, docFrom(notReworded(loss.returned, picked, PLAUSIBLY)))).keys;
  const isWrecked = current && damaged && loss.kind === 'wiped' && areSameBytes(current, damaged);
  const clean = isWrecked ? withoutDebris(file, current, earlier) : current;
  const keys = docFrom(picked).keys;
  const withPicks = withChosenLines(file, clean, earlier, ({ key }) => keys.has(key));
  return withoutLines(file, withPicks, ({ key }) => rivals.has(key));
}

/** Lost lines that someone has put back by hand in another place, and that the merge would bring a second time. */
function doubledLines({ file, earlier, damaged, current }: Texts, merged: Uint8Array, loss: Loss): Set<string> {
  const now = docOf(file.store, current);
  const back = without(loss.lost, docOf(file.store, damaged)).filter(
    (line) => now.keys.has(line.key) && wordsOf(line).size >= FEWEST_WORDS_OF_A_DOUBLE,
  );
  if (back.length === 0 || !current) return new Set();
  const result = docOf(file.store, merged);
  const doubled = surplusKeys(result, now).intersection(surplusKeys(result, docOf(file.store, earlier)));
  // Under a heading that only one of the texts has, the line is part of that section, and no double.
  const inOldSections = looseLinesUnder(earlier, now.keys).intersection(
    looseLinesUnder(current, docOf(file.store, earlier).keys),
  );
  return doubled.intersection(docFrom(back).keys).intersection(inOldSections);
}

/** The keys of the lines that are in no fence or table, and under one of these headings or under none. */
function looseLinesUnder(bytes: Uint8Array, headings: ReadonlySet<string>): Set<string> {
  const keys = new Set<string>();
  let isUnderOne = true;
  for (const unit of unitsOf(splitLines(decode(bytes).text))) {
    if (unit.kind === 'heading') isUnderOne = headings.has(unit.token);
    else if (isUnderOne && !isEnclosed(unit)) keys.add(unit.token);
  }
  return keys;
}
