/** Which memory files are symbolic links, so that it shows when a writer puts a plain file in the place of one. */
import type { Id } from '../../src-shared/domain/model.ts';
import { statOrNull } from '../system/files.ts';
import type { FileRecord } from './files.ts';
import type { History } from './history.ts';

/** By file: whether it was a link when it was last read. */
const LINKS = 'links';
/** By version: the file name of the target to which the link that it replaced led. */
const REPLACED = 'replaced-links';

export function isLink({ memos }: History, file: Id): boolean {
  return memos.read(LINKS, String(file)) === true;
}

/** Returns true if the file was a link and is one no longer. */
export function noteLink(history: History, file: Pick<FileRecord, 'id' | 'path' | 'realPath'>): boolean {
  const was = isLink(history, file.id);
  const is = file.realPath !== file.path && statOrNull(file.path, { follow: false })?.isSymbolicLink() === true;
  if (is !== was) history.memos.write(LINKS, String(file.id), is);
  return was && !is;
}

/** For a history from before links were noted, whose unchanged files are not read again. */
export function noteEarlierLinks(history: History): void {
  if (history.memos.read(LINKS, 'noted')) return;
  for (const file of history.files.present()) if (!isLink(history, file.id)) noteLink(history, file);
  history.memos.write(LINKS, 'noted', true);
}

export function markLinkReplaced({ memos }: History, version: Id, targetName: string): void {
  memos.write(REPLACED, String(version), targetName);
}

/** The target's file name, if this version took the place of a link. */
export function linkReplacedBy({ memos }: History, version: Id): string | undefined {
  return memos.read(REPLACED, String(version)) as string | undefined;
}
