/** An inexact version may be no more than what a session loaded, so it is compared with that part of another. */

import { isMarkdown } from '../../../src-shared/domain/stores.ts';
import { decode } from '../../../src-shared/text/encoding.ts';
import { docFrom, sameLines, splitLines, toLine } from '../../../src-shared/text/lines.ts';
import type { Doc } from '../../../src-shared/text/lines.ts';
import { cutIndex } from '../../claude/loading/index-cut.ts';
import { contentOf } from '../../claude/loading/markdown.ts';
import { isIndex } from '../../claude/memory-index.ts';
import type { VersionRecord } from '../../history/versions.ts';
import type { HistoryView } from '../../history/view.ts';

/** Without frontmatter, comments, and an index's tail. */
export function loadedFormOf({ files, blobs, docs }: HistoryView, { fileId, sha256 }: VersionRecord): Doc {
  const file = files.get(fileId);
  const bytes = blobs.find(sha256 ?? '');
  if (!bytes || !isMarkdown(file)) return docs.of(file.store, sha256);
  const { text, damaged } = decode(bytes);
  const content = contentOf(text);
  const lines = splitLines(content);
  const loaded = isIndex(file) ? lines.slice(0, cutIndex(Buffer.from(content), 'auto').loadedLines) : lines;
  return docFrom(loaded.map(toLine), damaged);
}

/** Whether an inexact version only shows that the file still said what `earlier` says. */
export function onlyConfirms(history: HistoryView, version: VersionRecord, earlier: VersionRecord): boolean {
  if (version.exact || version.sha256 === null || earlier.sha256 === null) return false;
  const { store } = history.files.get(version.fileId);
  const said = history.docs.of(store, version.sha256);
  return sameLines(said, history.docs.of(store, earlier.sha256)) || sameLines(said, loadedFormOf(history, earlier));
}
