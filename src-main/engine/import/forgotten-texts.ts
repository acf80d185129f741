/** A forgotten text is kept nowhere here. But a source that still has it shows what the marker stands for. */
import { FORGOTTEN, SHORTEST_FORGOTTEN } from '../../../src-shared/domain/storage.ts';
import { decode } from '../../../src-shared/text/encoding.ts';
import { Eraser } from '../../history/forgetting/eraser.ts';
import type { History } from '../../history/history.ts';
import type { ForeignHistory } from './foreign-history.ts';
import type { Steps } from './merge.ts';

/** Erases what was forgotten here from versions that were imported earlier. Null if nothing was. */
export function* eraserFor(history: History, histories: readonly ForeignHistory[]): Steps<Eraser | null> {
  if (history.forgetting.count === 0) return null;
  const redacted = Map.groupBy(history.imports.redactedVersions(), ({ oldPath }) => oldPath);
  const texts = new Set<string>();
  for (const foreign of histories) {
    for (const file of foreign.files.filter(({ path }) => redacted.has(path))) {
      const hashesHere = new Map(redacted.get(file.path)?.map(({ at, sha256 }) => [Math.floor(at), sha256]));
      for (const { at, sha256 } of file.versions()) {
        const hash = hashesHere.get(Math.floor(at));
        const here = hash && hash !== sha256 && history.blobs.find(hash);
        if (here && sha256) for (const text of textsErased(foreign.bytesOf(sha256), here)) texts.add(text);
        yield;
      }
    }
  }
  return texts.size > 0 ? new Eraser([...texts]) : null;
}

/** None, unless erasing them from `original` gives exactly `redacted`. */
function textsErased(original: Uint8Array, redacted: Uint8Array): string[] {
  const { text } = decode(original);
  const [opening = '', ...kept] = decode(redacted).text.split(FORGOTTEN);
  const texts: string[] = [];
  let start = opening.length;
  for (const [i, part] of kept.entries()) {
    const end = i === kept.length - 1 ? text.length - part.length : text.indexOf(part, start + SHORTEST_FORGOTTEN);
    if (end < start + SHORTEST_FORGOTTEN) return [];
    texts.push(text.slice(start, end));
    start = end + part.length;
  }
  const erased = texts.filter((each) => each !== FORGOTTEN);
  return erased.length > 0 && new Eraser(erased).fromBytes(original)?.equals(redacted) ? erased : [];
}
