/** The second copies that a sync service leaves when two computers have changed one file. */
import os from 'node:os';
import path from 'node:path';
import { without } from '../../src-shared/text/lines.ts';
import type { Line } from '../../src-shared/text/lines.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { isNote } from '../claude/memory-index.ts';
import { markdownDocOf } from '../claude/memory-text.ts';
import type { FileRecord } from '../history/files.ts';
import type { HistoryView } from '../history/view.ts';
import { namesIn, readRegular } from '../system/files.ts';
import { offer } from './finding.ts';
import type { Fault } from './finding.ts';

/** Dropbox and Nextcloud, Syncthing, and older Nextcloud and ownCloud. Nobody chooses such a name. */
const SURE =
  / \([^()]*(?:conflicted copy|case conflict|sync conflict|[ck]onfli[ck]?t.* \d{4}-\d\d-\d\d)[^()]*\)|\.sync-conflict-\d{8}-\d{6}(?:-\w+)?|_conflict-\d{8}-\d{6}/i;
/** iCloud's number, Google Drive's, and the computer's name that OneDrive adds. A person might choose these. */
const LIKELY =
  /(?: \d{1,2}| \(\d{1,2}\)|-(?:DESKTOP|LAPTOP|WIN|PC)-[A-Z0-9]+(?:-\d+)?|-(?:[^-]+[- ])?(?:MacBook|iMac|Mac[- ](?:mini|Studio|Pro)).*)$/;

export interface SyncCopy {
  readonly path: string;
  readonly original: FileRecord | undefined;
  readonly kept: FileRecord | undefined;
  /** The lines that the original lacks. */
  readonly onlyHere: readonly Line[];
}

/** Folders are listed, since a copy of a project's CLAUDE.md is not itself a memory file. */
export function syncCopies(history: HistoryView, files: readonly FileRecord[]): SyncCopy[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const computer = `-${os.hostname().split('.')[0]}`;
  return [...new Set(files.map((file) => path.dirname(file.path)))].flatMap((folder) =>
    namesIn(folder).flatMap((name) => {
      const { name: stem, ext } = path.parse(name);
      const isSure = SURE.test(stem);
      const plain = stem.endsWith(computer)
        ? stem.slice(0, -computer.length)
        : stem.replace(isSure ? SURE : LIKELY, '');
      if (plain === stem) return [];
      const file = path.join(folder, name);
      const [kept, original] = [byPath.get(file), byPath.get(path.join(folder, plain + ext))];
      const reading = original || (isSure && kept) ? readRegular(file) : null;
      if (reading?.state !== 'read') return [];
      const { lines } = markdownDocOf(reading.bytes);
      const onlyHere = original ? without(lines, history.docs.of(original.store, original.sha256)) : lines;
      // “phase 2.md” beside “phase.md” is a copy only if they share text; “MEMORY 2.md” always is.
      const hasFixedName = original && !isNote(original) && /^(?:MEMORY|CLAUDE|AGENTS)\b/.test(plain);
      const isAlike = onlyHere.length * 3 <= lines.length * 2;
      return isSure || hasFixedName || isAlike ? { path: file, original, kept, onlyHere } : [];
    }),
  );
}

export function copyFault({ path: file, original, kept, onlyHere }: SyncCopy): Fault {
  const shared = { check: 'sync-conflict', path: file, near: original } as const;
  if (!original) {
    const cause = 'A sync service left this conflict copy, and the file that it was a copy of is gone.';
    return { ...shared, cause, advice: 'Give it its own name back, or delete it.' };
  }
  const origin = `This looks like a copy of ${path.basename(original.path)} that a sync service made in a conflict.`;
  if (onlyHere.length === 0) {
    return { ...shared, cause: `${origin} The original has all of its lines.`, advice: 'You can delete the copy.' };
  }
  return {
    ...shared,
    cause: `${origin} It has ${count(onlyHere.length, 'line')} that the original lacks.`,
    advice: 'Add what you want to keep to the original, then delete the copy.',
    evidence: { title: 'Only in the copy', lines: onlyHere.map((line) => line.text) },
    offers: kept ? [offer('merge-copy', kept)] : [],
  };
}
