/** A change as the rules read it: without what tools keep for themselves, and with no regard to a line's last comma. */
import { docFrom, EMPTY_DOC } from '../../src-shared/text/lines.ts';
import type { Doc, Line } from '../../src-shared/text/lines.ts';
import { withoutComma } from '../../src-shared/text/repeats.ts';
import { narrowed } from './narrowed.ts';
import { toolBlocksOf } from './tool-blocks.ts';
import type { Change, Past } from './verdict.ts';

const originals = new WeakMap<Line, Line>();
const commaless = new WeakMap<Doc, Doc>();

export function comparable(change: Change): Change {
  const { history, after, olderCopies = [], elsewhere = [], unwanted = [] } = change;
  // A block that went together with its markers did not turn over: it was lost.
  const standing = namesOfBlocks(history.at(-1)?.doc ?? EMPTY_DOC).intersection(namesOfBlocks(after));
  const read = (doc: Doc): Doc => withoutCommas(withoutBlocks(doc, standing));
  const readPast = (past: Past): Past => ({ ...past, doc: read(past.doc) });
  return narrowed({
    ...change,
    history: history.map(readPast),
    olderCopies: olderCopies.map(readPast),
    after: read(after),
    elsewhere: elsewhere.map(lineWithoutComma),
    unwanted: new Set(Array.from(unwanted, withoutComma)),
  });
}

/** The line as its version holds it. */
export function originalOf(line: Line): Line {
  return originals.get(line) ?? line;
}

function namesOfBlocks(doc: Doc): Set<string> {
  return new Set(toolBlocksOf(doc).map(({ name }) => name));
}

function withoutBlocks(doc: Doc, names: ReadonlySet<string>): Doc {
  if (names.size === 0) return doc;
  const isTools = new Uint8Array(doc.all.length);
  for (const { name, start, end } of toolBlocksOf(doc)) if (names.has(name)) isTools.fill(1, start, end);
  const own = doc.all.filter((_, position) => !isTools[position]);
  return docFrom(own, doc.garbled);
}

function withoutCommas(doc: Doc): Doc {
  let read = commaless.get(doc);
  if (!read) {
    read = doc.lines.some(({ key }) => key.endsWith(',')) ? docFrom(doc.all.map(lineWithoutComma), doc.garbled) : doc;
    commaless.set(doc, read);
  }
  return read;
}

function lineWithoutComma(line: Line): Line {
  const key = withoutComma(line.key);
  if (key === line.key) return line;
  const read = { ...line, key };
  originals.set(read, line);
  return read;
}
