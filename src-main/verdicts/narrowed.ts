/** A small change to a very long text is judged without the lines that lie far from it. */
import { docFrom, textsOf } from '../../src-shared/text/lines.ts';
import type { Doc } from '../../src-shared/text/lines.ts';
import { sharedEndsOf } from '../../src-shared/text/shared-ends.ts';
import type { Change, Past } from './verdict.ts';

/** So much stays on either side that the change remains a small share of the text, as the rules of bulk need. */
const LINES_AROUND = 25_000;
const MOST_CHANGED_LINES = 2000;
/** The frontmatter lies within these. */
const FIRST_LINES = 200;

export function narrowed(change: Change): Change {
  const { history, olderCopies = [], after } = change;
  if (after.all.length <= 2 * LINES_AROUND) return change;
  const texts = textsOf(after.all);
  const others = [...history, ...olderCopies].map(({ doc }) => doc);
  const ends = others.map((doc) => sharedEndsOf(texts, textsOf(doc.all)));
  const head = Math.min(texts.length, ...ends.map((each) => each.head));
  const tail = Math.min(texts.length - head, ...ends.map((each) => each.tail));
  if ([after, ...others].some(({ all }) => all.length - head - tail > MOST_CHANGED_LINES)) return change;

  const start = Math.max(head - LINES_AROUND, FIRST_LINES);
  const droppedAtEnd = Math.max(tail - LINES_AROUND, 0);
  const narrow = ({ all, garbled }: Doc): Doc =>
    docFrom(all.slice(0, FIRST_LINES).concat(all.slice(start, all.length - droppedAtEnd)), garbled);
  const narrowPast = (past: Past): Past => ({ ...past, doc: narrow(past.doc) });
  return {
    ...change,
    history: history.map(narrowPast),
    olderCopies: olderCopies.map(narrowPast),
    after: narrow(after),
  };
}
