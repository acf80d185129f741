/** A version that is only as good as a transcript may lack frontmatter, comments or a tail. It gives lines, not bytes. */
import { decode, encode } from '../../../src-shared/text/encoding.ts';
import { docFrom, lineEndOf, without } from '../../../src-shared/text/lines.ts';
import type { Line } from '../../../src-shared/text/lines.ts';
import { cutIndex } from '../../claude/loading/index-cut.ts';
import { keptPieces } from '../../claude/loading/markdown.ts';
import { isIndex } from '../../claude/memory-index.ts';
import { docOf } from '../../claude/memory-text.ts';
import type { VersionRecord } from '../../history/versions.ts';
import type { HistoryView } from '../../history/view.ts';
import { loadedFormOf, onlyConfirms } from '../../incidents/past/loaded-form.ts';
import { withoutLines } from '../formats/merge-bytes.ts';
import type { Target } from '../target.ts';
import { withChosenLines } from './bring-back.ts';

/** A deletion has no bytes to be wrong about. */
export function isInexact(version: VersionRecord | undefined): boolean {
  return version !== undefined && !version.exact && version.sha256 !== null;
}

/**
 * An inexact text gets the encoding and line ends of the last exact one. Loading also trims a text and drops what opens
 * it, so it gets a last line end, and the frontmatter and comments that open `current`, or that exact text if it is empty.
 */
export function sourceBytesOf(
  { blobs, versions }: HistoryView,
  version: VersionRecord,
  current: Uint8Array | null,
): Uint8Array | null {
  const bytes = blobs.get(version.sha256);
  if (!bytes || version.exact) return bytes;
  const lastExact = versions.upTo(version).find(({ exact, sha256 }) => exact && sha256 !== null);
  const model = decode(blobs.get(lastExact?.sha256 ?? null) ?? bytes);
  const own = decode(bytes);
  let { text } = own;
  if (version.loadedOnly) {
    const now = decode(current ?? new Uint8Array()).text;
    text = openingOf(now.trim() ? now : model.text) + text.trimEnd() + (lineEndOf(text) ?? '\n');
  }
  if (lineEndOf(model.text) === '\r\n') text = text.replace(/\r?\n/g, '\r\n');
  return encode(text, model.bom ? model : own);
}

function openingOf(text: string): string {
  const start = keptPieces(text).find((piece) => piece.text.trim())?.offset ?? text.length;
  const opening = text.slice(0, start);
  return opening.trim() ? opening.slice(0, opening.lastIndexOf('\n') + 1) : '';
}

/** The version itself, or the exact one before it that it only confirms. */
export function exactVersionFor(history: HistoryView, version: VersionRecord): VersionRecord | undefined {
  if (!isInexact(version)) return version;
  const earlier = history.versions.upTo(version).find(({ exact }) => exact);
  return earlier && onlyConfirms(history, version, earlier) ? earlier : undefined;
}

/** What the target holds once a change is taken back line by line. `earlier` is the text of `before`, less any keys. */
export function takeBackLines(
  history: HistoryView,
  target: Target,
  {
    before,
    after,
    earlier,
  }: { readonly before: VersionRecord; readonly after: VersionRecord; readonly earlier: Uint8Array },
): Uint8Array {
  const { store, bytes: current } = target;
  if (docOf(store, current).lines.length === 0) return earlier;
  const older = history.docs.of(store, before.sha256);
  const newer = history.docs.of(store, after.sha256);
  const taken = without((after.exact ? older : loadedFormOf(history, before)).lines, newer);
  // Past the cut of a full index, nobody knows what the earlier text held.
  const isCut = !before.exact && isIndex(target) && cutIndex(earlier, 'auto').nearLimit;
  const added = isCut ? [] : without((before.exact ? newer : loadedFormOf(history, after)).lines, older);
  return withoutLines(target, withChosenLines(target, current, earlier, isAmong(taken)), isAmong(added));
}

function isAmong(lines: readonly Line[]): (line: Line) => boolean {
  const { keys } = docFrom(lines);
  return ({ key }) => keys.has(key);
}
