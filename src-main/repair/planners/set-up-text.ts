/** What one memory file holds once the texts of other computers have been added to it. */
import { isProjectList } from '../../../src-shared/domain/stores.ts';
import { frontmatterLength } from '../../../src-shared/text/blocks.ts';
import { decode } from '../../../src-shared/text/encoding.ts';
import { textsOf } from '../../../src-shared/text/lines.ts';
import type { Doc } from '../../../src-shared/text/lines.ts';
import { isIndex } from '../../claude/memory-index.ts';
import { docOf } from '../../claude/memory-text.ts';
import { withForgottenLinesFrom } from '../../history/forgotten-lines.ts';
import type { VersionRecord } from '../../history/versions.ts';
import { findSecrets } from '../../secrets/secrets.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import { withAdditionsFrom, withFoldersMoved } from '../formats/additions.ts';
import { areSameBytes, withoutLines, withoutNewKeys } from '../formats/merge-bytes.ts';
import { refuseIfHarmed } from '../soundness.ts';
import type { Target } from '../target.ts';
import { keysLeftOut } from './bring-back.ts';
import { exactVersionFor, isInexact, sourceBytesOf } from './inexact.ts';
import { folderHere } from './set-up-folders.ts';
import { unwantedEntries } from './set-up-index.ts';
import type { Arriving } from './set-up-index.ts';
import { pastHere } from './set-up-past.ts';
import type { PastHere } from './set-up-past.ts';
import type { Source } from './set-up-sources.ts';

/** How far back a sound text is looked for, where the last one is damaged. */
const MOST_DAMAGED = 20;

export interface Joined {
  /** Null if there is no file, and there is to be none. */
  readonly bytes: Uint8Array | null;
  /** Those that gave something. */
  readonly sources: readonly Source[];
  readonly warnings: readonly string[];
  readonly staysDeleted: boolean;
}

/** `sources` has the latest first, whose exact bytes a new file gets. */
export function joinedText(
  context: RepairContext,
  target: Target,
  sources: readonly Source[],
  arriving: Arriving,
): Joined {
  const past = pastHere(context, target.path);
  const taken: Source[] = [];
  const warnings: string[] = [];
  let { bytes } = target;
  for (const source of sources) {
    if (source.version.sha256 === target.sha256) continue;
    const version = soundVersionOf(context, source);
    const text = textOf(context, source, version, bytes);
    const doc = docOf(target.store, text);
    if (!target.bytes && wasDeletedHere(past, version, doc))
      return { bytes: null, sources: [], warnings: [], staysDeleted: true };
    const entries = isIndex(target)
      ? unwantedEntries(context, target.path, { current: bytes, source: text }, arriving)
      : new Set<string>();
    const isBlank = !bytes || (decode(bytes).text.trim() === '' && past.keys.size === 0);
    const next =
      bytes && !isBlank
        ? merged({ ...target, bytes }, version, text, past.keys.union(entries))
        : whole(target, text, entries);
    if (areSameBytes(next.bytes, bytes)) continue;
    bytes = next.bytes;
    taken.push({ ...source, version });
    warnings.push(...next.warnings, ...doubtsAbout(target, source, version));
  }
  return { bytes, sources: taken, warnings, staysDeleted: false };
}

interface Step {
  readonly bytes: Uint8Array;
  readonly warnings: readonly string[];
}

function whole(target: Target, text: Uint8Array, entries: ReadonlySet<string>): Step {
  const bytes = entries.size > 0 ? withoutLines(target, text, ({ key }) => entries.has(key)) : text;
  const holdsKey = findSecrets(decode(bytes).text).length > 0;
  return { bytes, warnings: holdsKey ? [`${target.path} holds a key or token, as it did on the other computer.`] : [] };
}

function merged(
  target: Target & { readonly bytes: Uint8Array },
  version: VersionRecord,
  text: Uint8Array,
  unwanted: ReadonlySet<string>,
): Step {
  const [here, there] = [docOf(target.store, target.bytes), docOf(target.store, text)];
  if (there.keys.isSubsetOf(here.keys.union(unwanted))) return { bytes: target.bytes, warnings: [] };
  if (here.garbled) throw new Refusal(`Cannot add to ${target.path}, because it is damaged. Recover it first.`);
  const safe = withoutNewKeys(target, text, target.bytes);
  const standInsForLinesHere = there.keys.difference(withForgottenLinesFrom(here, there).keys);
  const bytes = withAdditionsFrom(target, target.bytes, safe.bytes, unwanted.union(standInsForLinesHere));
  refuseIfHarmed(target, bytes, [text]);
  return { bytes, warnings: keysLeftOut(safe.linesLeftOut, target, version.id) };
}

function soundVersionOf({ history }: RepairContext, { version, store, path }: Source): VersionRecord {
  const isSound = ({ sha256 }: VersionRecord): boolean => sha256 !== null && !history.docs.of(store, sha256).garbled;
  const sound = isSound(version) ? version : history.versions.upTo(version, MOST_DAMAGED).find(isSound);
  if (!sound) throw new Refusal(`${path} is not brought over, because it was damaged on the other computer.`);
  return exactVersionFor(history, sound) ?? sound;
}

function textOf(
  context: RepairContext,
  source: Source,
  version: VersionRecord,
  current: Uint8Array | null,
): Uint8Array {
  const bytes = sourceBytesOf(context.history, version, current) ?? new Uint8Array();
  if (!isProjectList(source) || version.source !== 'import') return bytes;
  return withFoldersMoved(bytes, (folder) => folderHere(context, source.imported.computer, folder));
}

/** A file that only had the same name is another file. */
function wasDeletedHere(past: PastHere, version: VersionRecord, { all }: Doc): boolean {
  if (past.wasSetUp || past.hashes.has(version.sha256 ?? '')) return true;
  const body = past.keys.size > 0 ? all.slice(frontmatterLength(textsOf(all))) : [];
  return body.some(({ key }) => !key.startsWith('#') && past.keys.has(key));
}

function doubtsAbout({ path }: Target, source: Source, version: VersionRecord): string[] {
  if (isInexact(version)) return [`The text for ${path} was rebuilt from Claude’s records, and may not be whole.`];
  const isEarlier = version.id !== source.version.id && !isInexact(source.version);
  return isEarlier ? [`${path} was damaged on the other computer, so its last sound text is used.`] : [];
}
