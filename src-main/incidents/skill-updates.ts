/** A new release of a skill may share little wording with the old one, and is no wipe. */

import { skillFolderOf } from '../../src-shared/domain/skills.ts';
import { frontmatterLength } from '../../src-shared/text/blocks.ts';
import { EMPTY_DOC, textsOf } from '../../src-shared/text/lines.ts';
import type { Doc } from '../../src-shared/text/lines.ts';
import { bulkOf } from '../verdicts/rewording.ts';
import type { LossVerdict } from '../verdicts/verdict.ts';
import type { Evidence } from './evidence.ts';
import type { FileChange, NearbyChanges } from './nearby-changes.ts';

/** Less than this share of the old text's size is a stub, not a release. */
const SMALLEST_RELEASE = 0.5;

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
  if (bulkOf(after.lines) < bulkOf(before.lines) * SMALLEST_RELEASE) return false;
  const name = nameLineOf(before);
  if (name !== undefined && name === nameLineOf(after)) return true;
  return nearby.neighbours(subject).some(({ file }) => file.id !== subject.file.id && skillFolderOf(file) === skill);
}
