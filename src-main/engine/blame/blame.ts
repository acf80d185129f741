/** A file as it is now, line by line, with who wrote each and when. */
import type { BlamedLine } from '../../../src-shared/api/blame-methods.ts';
import type { Id } from '../../../src-shared/domain/model.ts';
import { textsOf } from '../../../src-shared/text/lines.ts';
import type { Line } from '../../../src-shared/text/lines.ts';
import { currentOrStoredBytes } from '../../history/current-bytes.ts';
import type { FileRecord } from '../../history/files.ts';
import type { History } from '../../history/history.ts';
import { maskSecrets } from '../../secrets/secrets.ts';
import type { Work } from '../../system/slices.ts';
import { LineMatching, linesOf } from './line-matching.ts';
import { Origins } from './origins.ts';
import type { Entry } from './trace.ts';

export interface TracedLine extends Line {
  readonly number: number;
  readonly entry: Entry;
  readonly earlier: readonly Entry[];
}

export function* blame(history: History, file: Id): Work<BlamedLine[]> {
  const origins = new Origins(history);
  const lines = yield* tracedLinesOf(history, origins, history.files.get(file));
  return lines.map((line) => blamedLineOf(origins, line));
}

export function blamedLineOf(origins: Origins, { text, number, entry, earlier }: TracedLine): BlamedLine {
  return { ...origins.wordingOf(entry), line: text, number, earlier: earlier.map((each) => origins.wordingOf(each)) };
}

export function* tracedLinesOf(history: History, origins: Origins, file: FileRecord): Work<TracedLine[]> {
  const head = history.versions.get(file.latest);
  // A file that never lay here is shown as another computer last had it.
  const bytes = head.source === 'import' ? history.blobs.get(head.sha256) : currentOrStoredBytes(history, file.id);
  const lines = linesOf(file.store, bytes);
  // A line that was forgotten is still in the file, and has no past.
  const stored = head.redacted ? new LineMatching(linesOf(file.store, history.blobs.get(head.sha256)), lines) : null;
  const trails = yield* origins.trailsOf(head);
  const hidden = bodiesOfPrivateKeys(textsOf(lines));
  return lines.map(({ text, key }, place) => {
    const trail = trails[stored ? (stored.olderPlaceOf(place) ?? -1) : place] ?? [];
    const [entry = { text, version: head.id, place, before: 'unknown' as const }, ...earlier] = trail;
    const mask = hidden.get(place);
    return { text: mask ?? text, key, number: place + 1, entry, earlier: mask === undefined ? earlier : [] };
  });
}

/** Such a line is known only by its neighbours, so it must be masked before the lines are taken apart. */
function bodiesOfPrivateKeys(texts: readonly string[]): Map<number, string> {
  if (!texts.some((text) => text.includes('PRIVATE KEY'))) return new Map();
  const masked = maskSecrets(texts.join('\n')).split('\n');
  return new Map([...masked.entries()].filter(([place, text]) => text !== maskSecrets(texts[place] ?? '')));
}
