/** What a file has held on this computer. Whatever of that it lacks now was deleted here, and is not brought over. */
import { sep } from 'node:path';
import type { Id } from '../../../src-shared/domain/model.ts';
import type { FileRecord } from '../../history/files.ts';
import type { VersionRecord } from '../../history/versions.ts';
import { statOrNull } from '../../system/files.ts';
import type { RepairContext } from '../context.ts';

/** Of the texts that others wrote, the latest. Those of earlier set-ups always count. */
const MOST_TEXTS_READ = 500;

export interface PastHere {
  readonly keys: ReadonlySet<string>;
  readonly hashes: ReadonlySet<string>;
  /** A set-up that still stands has written it. */
  readonly wasSetUp: boolean;
}

export function pastHere(context: RepairContext, path: string): PastHere {
  const { files, versions, docs, operations } = context.history;
  const [keys, hashes] = [new Set<string>(), new Set<string>()];
  const file = files.at(path);
  if (!file) return { keys, hashes, wasSetUp: false };
  const isSetUp = (operation: Id | null): operation is Id =>
    operation !== null && operations.get(operation).kind === 'set-up';
  const keysOf = (version: VersionRecord): ReadonlySet<string> => docs.of(file.store, version.sha256).keys;

  let wasSetUp = false;
  /** What an undone set-up brought counts as never having been here. */
  let undone: ReadonlySet<string> | null = null;
  const lost = lostWithFolder(context, file);
  const all = versions.ofFile(file.id).toReversed();
  for (const [place, version] of all.entries()) {
    const { operation, sha256 } = version;
    const held = lost.get(version.id);
    if (held) {
      for (const key of keysOf(held)) keys.delete(key);
      hashes.clear();
      wasSetUp = false;
    }
    if (isSetUp(operation)) {
      const stands = !operations.isUndone(operation);
      undone = stands ? null : keysOf(version).difference(keys);
      wasSetUp ||= stands;
    } else if (place < all.length - MOST_TEXTS_READ) continue;
    if (sha256 === null || hashes.has(sha256)) continue;
    if (!undone) hashes.add(sha256);
    for (const key of keysOf(version)) if (!undone?.has(key)) keys.add(key);
  }
  return { keys, hashes, wasSetUp };
}

/**
 * What went when Claude's whole folder did was lost, and not deleted: the alert is open or still to come, and the
 * folder is gone or was made anew. Each text is under the id of the version that lost it.
 */
function lostWithFolder({ history, locations }: RepairContext, file: FileRecord): Map<Id, VersionRecord> {
  const anchor = locations.layout.placeOf(file.path)?.anchor;
  if (anchor?.kind !== 'config' && anchor?.kind !== 'cowork') return new Map();
  const { files, incidents, versions } = history;
  const madeAt = statOrNull(anchor.path)?.birthtimeMs ?? Infinity;
  const losses = incidents.openOnFile(file.id).flatMap(({ id }) => incidents.losses(id));
  const texts = losses
    .filter(({ fileId }) => fileId === file.id)
    .map(({ before, after }) => [after, versions.get(before)] as const);
  const head = versions.get(file.latest);
  const beforeHead = head.sha256 === null && head.verdict === null ? versions.previous(head) : undefined;
  if (beforeHead) texts.push([head.id, beforeHead]);
  const older = texts.filter(([, { at }]) => at < madeAt);
  // A disk that keeps no birth times gives the folder's last change instead. A file that outlived it shows that.
  const isMadeAnew = older.length > 0 && !files.anyUnchangedSince(Math.floor(madeAt), anchor.path + sep);
  return new Map(isMadeAnew ? older : []);
}
