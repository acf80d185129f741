/** How much a file's disappearance matters. */

import path from 'node:path';
import type { Level, Rule } from '../../src-shared/domain/model.ts';
import { isTaskSkill, SKILL_FILE, skillFolderOf } from '../../src-shared/domain/skills.ts';
import { STORES } from '../../src-shared/domain/stores.ts';
import { accountOf } from '../claude/cowork-sessions.ts';
import { usersFolderOf } from '../claude/layout.ts';
import { INDEX_NAME, isNote, noteOf } from '../claude/memory-index.ts';
import { parseSpaces } from '../claude/spaces.ts';
import type { History } from '../history/history.ts';
import { ancestorsOf, isFolder, readText } from '../system/files.ts';
import { happenedTogether } from './nearby-changes.ts';
import type { FileChange } from './nearby-changes.ts';

/** So many notes, skills, subagents or commands are an alert. */
const MANY = 3;

function spaceOf({ place }: FileChange): string | null {
  return place.anchor.kind === 'cowork' && place.segments[2] === 'spaces' ? (place.segments[3] ?? null) : null;
}

/** Archiving a Cowork project deletes its memory on purpose. `losses` are all the files that went under one root. */
export function isArchiving(losses: readonly FileChange[]): boolean {
  const [first] = losses;
  const space = first && spaceOf(first);
  if (!space || losses.some((other) => spaceOf(other) !== space)) return false;
  const account = accountOf(first.place);
  const spaces = parseSpaces(readText(path.join(account, 'spaces.json')));
  if (!spaces) return !isFolder(path.join(account, 'spaces', space)) && isFolder(path.join(account, 'spaces'));
  return !spaces.some(({ id, archived }) => id === space && !archived);
}

export interface Burst {
  /** The files that went under one root at one moment, and were not renamed. */
  readonly losses: readonly FileChange[];
  readonly isArchiving: boolean;
  /** The skills, by their folders, and the other definitions that are gone as a whole, each with one of its losses. */
  readonly definitions: ReadonlyMap<string, FileChange>;
}

/** What is back already was being updated. A skill is gone with its SKILL.md, and a plugin may hold several. */
export function burstOf(losses: readonly FileChange[]): Burst {
  const definitions = new Map<string, FileChange>();
  for (const loss of losses) {
    const { file } = loss;
    if (STORES[file.store].holds !== 'definitions' || file.sha256 !== null) continue;
    if (file.store !== 'skills') definitions.set(file.path, loss);
    else if (path.basename(file.path) === SKILL_FILE) definitions.set(path.dirname(file.path), loss);
  }
  return { losses, isArchiving: isArchiving(losses), definitions };
}

/** Whether the file is part of a skill that is gone as a whole. */
export function wentWithSkill({ file }: FileChange, { definitions }: Burst): boolean {
  return file.store === 'skills' && ancestorsOf(file.path).some((folder) => definitions.has(folder));
}

function weighDefinition(subject: FileChange, burst: Burst): { level: Level; rule: Rule } {
  const { file, version } = subject;
  const skill = skillFolderOf(file);
  if (skill && isTaskSkill(file)) {
    const claudeFolder = path.resolve(skill, '../..');
    return { level: 'notice', rule: isFolder(claudeFolder) ? 'task-skill-deleted' : 'task-skill-gone' };
  }
  if (skill && isFolder(skill) && !wentWithSkill(subject, burst))
    return { level: 'notice', rule: 'skill-part-deleted' };
  const others = burst.definitions
    .values()
    .filter((other) => !isTaskSkill(other.file) && happenedTogether(other.version, version));
  return others.take(MANY).toArray().length === MANY
    ? { level: 'alert', rule: 'definitions-deleted' }
    : { level: 'notice', rule: 'definition-deleted' };
}

/** Null for tidying up. */
export function weighDeletion(
  history: History,
  subject: FileChange,
  burst: Burst,
): { level: Level; rule: Rule } | null {
  const { file, place } = subject;
  const usersFolder = usersFolderOf(place);
  if (usersFolder && !isFolder(usersFolder)) return { level: 'notice', rule: 'project-removed' };
  if (STORES[file.store].holds === 'definitions') return weighDefinition(subject, burst);
  if (burst.isArchiving) return { level: 'notice', rule: 'project-archived' };
  if (!isNote(file)) return { level: 'alert', rule: 'file-deleted' };
  const wentWithIt = (other: FileChange): boolean => happenedTogether(other.version, subject.version);
  const notes = burst.losses.values().filter((other) => wentWithIt(other) && isNote(other.file));
  if (notes.take(MANY).toArray().length === MANY) return { level: 'alert', rule: 'notes-deleted' };

  const index = history.files.at(path.join(path.dirname(file.path), INDEX_NAME));
  const entries = index?.sha256 ? history.docs.of(index.store, index.sha256).lines : null;
  const isUnlisted = index && entries && !entries.some((entry) => noteOf(entry, index.path) === file.path);
  return isUnlisted && burst.losses.filter(wentWithIt).every((other) => isNote(other.file))
    ? null
    : { level: 'notice', rule: 'note-deleted' };
}
