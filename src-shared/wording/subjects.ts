/** What several files are called together. A skill counts as one thing, however many files it has. */
import type { MemoryFile } from '../domain/model.ts';
import { SKILL_FILE, skillFolderOf } from '../domain/skills.ts';
import { STORES } from '../domain/stores.ts';
import type { Store } from '../domain/stores.ts';
import { count, fileTitle } from './phrases.ts';

const NOUNS: Readonly<Partial<Record<Store, string>>> = {
  skills: 'skill',
  agents: 'subagent',
  commands: 'command',
  'scheduled-tasks': 'scheduled task',
};

export function isSkillFile({ store, path }: MemoryFile): boolean {
  return store === 'skills' && path.split(/[\\/]/).at(-1) === SKILL_FILE;
}

/** Where a skill's SKILL.md is among the files, it stands for the rest of the skill. */
export function thingsAmong(files: readonly MemoryFile[]): MemoryFile[] {
  const skills = new Set(files.filter(isSkillFile).map(skillFolderOf));
  return files.filter((file) => isSkillFile(file) || !skills.has(skillFolderOf(file)));
}

function nounOf(file: MemoryFile): string {
  if (file.store === 'skills' && !isSkillFile(file)) return 'skill file';
  return NOUNS[file.store] ?? (STORES[file.store].isBeyondMemory ? 'file' : 'memory file');
}

/** `things` come from `thingsAmong`. */
export function subjectOf(things: readonly MemoryFile[], project: string | undefined): string {
  const [first] = things;
  if (first && things.length === 1) return fileTitle(first);
  const counts = Array.from(Map.groupBy(things, nounOf), ([noun, group]) => count(group.length, noun));
  const last = counts.pop() ?? count(0, 'memory file');
  const all = counts.length > 0 ? `${counts.join(', ')} and ${last}` : last;
  return project ? `${all} in ${project}` : all;
}
