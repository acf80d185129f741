/** What the checks need to know of a file's text. It is worked out once for each version, since few files change. */
import type { Encoding } from '../../src-shared/text/encoding.ts';
import { currentOrStoredBytes } from '../history/current-bytes.ts';
import type { FileRecord } from '../history/files.ts';
import type { HistoryView } from '../history/view.ts';
import { proseOf } from '../repair/formats/links.ts';
import { textFileOf } from '../repair/formats/text-file.ts';
import { findSecrets } from '../secrets/secrets.ts';
import { mentionsIn } from './mentions.ts';
import type { Mentions } from './mentions.ts';

export interface Contents {
  readonly encoding: Encoding;
  readonly damaged: boolean;
  readonly isEmpty: boolean;
  readonly secrets: readonly { readonly line: number; readonly kind: string }[];
  readonly conflictLine: number | null;
  readonly mentions: Mentions;
}

const caches = new WeakMap<HistoryView, Map<string, { sha256: string | null; contents: Contents }>>();

export function contentsOf(history: HistoryView, file: FileRecord): Contents {
  const cache = caches.get(history) ?? new Map<string, { sha256: string | null; contents: Contents }>();
  caches.set(history, cache);
  const known = cache.get(file.path);
  if (known?.sha256 === file.sha256) return known.contents;
  const contents = examine(storedBytes(history, file), file.path);
  cache.set(file.path, { sha256: file.sha256, contents });
  return contents;
}

export function storedBytes(history: HistoryView, file: FileRecord): Uint8Array {
  if (history.versions.get(file.latest).redacted) return currentOrStoredBytes(history, file.id) ?? new Uint8Array();
  return (file.sha256 === null ? null : history.blobs.find(file.sha256)) ?? new Uint8Array();
}

function examine(bytes: Uint8Array, file: string): Contents {
  const { text, lines, encoding, damaged } = textFileOf(bytes);
  let line = 1;
  let at = 0;
  return {
    encoding,
    damaged,
    isEmpty: text.trim() === '',
    secrets: findSecrets(text).map(({ start, kind }) => {
      for (; at < start; at++) if (text[at] === '\n') line++;
      return { line, kind };
    }),
    conflictLine: text.includes('<<<<<<<') ? conflictLineOf(proseOf(lines)) : null,
    mentions: mentionsIn(file, lines),
  };
}

function conflictLineOf(prose: readonly string[]): number | null {
  const start = prose.findIndex((line) => /^<{7}(?: |$)/.test(line));
  return start >= 0 && prose.slice(start).some((line) => /^>{7}(?: |$)/.test(line)) ? start + 1 : null;
}
