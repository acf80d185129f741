/** What the user dropped in Review. It is read from the operations' own bytes, which forgetting reaches. */
import type { StoredPath } from '../../src-shared/domain/stores.ts';
import { frontmatterLength } from '../../src-shared/text/blocks.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import { lineKey, splitLines, textsOf, without } from '../../src-shared/text/lines.ts';
import { passagesOf, placesIn } from '../../src-shared/text/passages.ts';
import { shareIn, vocabularyOf } from '../../src-shared/text/words.ts';
import type { Words } from '../../src-shared/text/words.ts';
import { docOf } from '../claude/memory-text.ts';
import type { FileRecord } from '../history/files.ts';
import type { HistoryView } from '../history/view.ts';
import { withoutSpans } from './formats/spans.ts';

export const DROP_LESSON = 'drop-lesson';

export interface Drop {
  readonly file: FileRecord;
  readonly at: number;
  /** The keys of the lines that went. */
  readonly keys: ReadonlySet<string>;
  /** Their words, without those of frontmatter and headings. */
  readonly words: Words;
}

/** A rewording has nearly every word of what was dropped, and not much else. */
const LEAST_SHARE = { ofDropped: 0.85, ofNew: 0.6 };

export function rewords(words: Words, drop: Drop): boolean {
  return shareIn(drop.words, words) >= LEAST_SHARE.ofDropped && shareIn(words, drop.words) >= LEAST_SHARE.ofNew;
}

/** Those made at or after `since` and not undone, oldest first. */
export function dropsSince({ operations, files, docs }: HistoryView, since: number): Drop[] {
  return operations.ofKind(DROP_LESSON, since).flatMap(({ id, at }) => {
    if (operations.isUndone(id)) return [];
    return operations.steps(id).flatMap(({ path, before, after }) => {
      const file = files.at(path);
      if (!file) return [];
      const { all } = docs.of(file.store, before);
      const left = docs.of(file.store, after);
      const keys = new Set(without(all, left).flatMap(({ key }) => key || []));
      const said = without(all.slice(frontmatterLength(textsOf(all))), left).filter(({ text }) => !/^#+ /.test(text));
      return { file, at, keys, words: vocabularyOf(said) };
    });
  });
}

/** `merged` without the dropped passages that it would add to `current`. */
export function withoutDropped(
  file: StoredPath,
  merged: Uint8Array,
  current: Uint8Array | null,
  drops: readonly Drop[],
): Uint8Array {
  const dropped = new Set(drops.flatMap(({ keys }) => [...keys])).difference(docOf(file.store, current).keys);
  if (dropped.size === 0) return merged;
  const lines = splitLines(decode(merged).text);
  const keys = lines.map(lineKey);
  const isDropped = (place: number): boolean | null => (keys[place] ? dropped.has(keys[place]) : null);
  const spans = passagesOf(lines, isDropped).filter((passage) => {
    const answers = placesIn(passage).map(isDropped);
    return answers.includes(true) && !answers.includes(false);
  });
  return spans.length > 0 ? withoutSpans(merged, spans) : merged;
}
