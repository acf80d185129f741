/** A new release of a skill may share little wording with the old one, and is no wipe. */

import { skillFolderOf } from '../../src-shared/domain/skills.ts';
import { frontmatterLength } from '../../src-shared/text/blocks.ts';
import { EMPTY_DOC, textsOf } from '../../src-shared/text/lines.ts';
import type { Doc } from '../../src-shared/text/lines.ts';
import type { History } from '../history/history.ts';
import { bulkOf } from '../verdicts/rewording.ts';
import type { LossVerdict } from '../verdicts/verdict.ts';
import type { Evidence } from './evidence.ts';
import type { FileChange, NearbyChanges } from './nearby-changes.ts';

/** Less than this share of the old text's size is a stub, not a release. */
const SMALLEST_RELEASE = 0.5;

function isStub(after: Doc, before: Doc): boolean {
  return bulkOf(after.lines) < bulkOf(before.lines) * SMALLEST_RELEASE;
}

function nameLineOf({ all }: Doc): string | undefined {
  const lines = textsOf(all);
  return lines.slice(0, frontmatterLength(lines)).find((line) => line.startsWith('name:'));
}

/** The new text is of a like size, and still names the same skill or came with other changes to it. */
export function isSkillUpdate(
  subject: FileChange,
  { history, after }: Evidence,
  { rule }: LossVerdict,
  nearby: NearbyChanges,
): boolean {
  const skill = skillFolderOf(subject.file);
  if (!skill || rule !== 'wording-gone') return false;
  const before = history.at(-1)?.doc ?? EMPTY_DOC;
  if (isStub(after, before)) return false;
  const name = nameLineOf(before);
  if (name !== undefined && name === nameLineOf(after)) return true;
  return nearby.neighbours(subject).some(({ file }) => file.id !== subject.file.id && skillFolderOf(file) === skill);
}

/** A skill's file went only as a step of an update: it has been installed again, or was renamed over another. */
export function wentInUpdate({ docs, versions }: History, subject: FileChange, nearby: NearbyChanges): boolean {
  const { file, version } = subject;
  const skill = skillFolderOf(file);
  const before = skill && versions.previous(version);
  if (!before) return false;
  if (file.sha256 !== null) return !isStub(docs.of(file.store, file.sha256), docs.of(file.store, before.sha256));
  const tookItsBytes = (other: FileChange): boolean =>
    other.version.origin === 'change' && other.file.sha256 === before.sha256 && skillFolderOf(other.file) === skill;
  return nearby.neighbours(subject).some(tookItsBytes);
}
