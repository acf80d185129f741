/** A skill is a folder of files, which is lost, named and brought back as one. */

export const SKILL_FILE = 'SKILL.md';

/** Hidden folders in a skill are not kept, so the last `.claude` is the right one. */
const IN_DOT_CLAUDE = /^.*[\\/]\.claude[\\/]skills[\\/][^\\/]+/is;
/** A skill may be a plugin, with a `skills` folder of its own. */
const IN_ANY_CONFIG_FOLDER = /^.*?[\\/]skills[\\/][^\\/]+/is;
const IN_A_TASK = /[\\/]local-agent-mode-sessions[\\/]/i;

interface StoredFile {
  readonly store: string;
  readonly path: string;
}

/** The folder of the skill that a file is part of; null for a file of another store. */
export function skillFolderOf({ store, path }: StoredFile): string | null {
  if (store !== 'skills') return null;
  return (IN_DOT_CLAUDE.exec(path) ?? IN_ANY_CONFIG_FOLDER.exec(path))?.[0] ?? null;
}

export function isTaskSkillPath(path: string): boolean {
  return IN_A_TASK.test(path);
}

/** It was made in a Cowork task, goes with that task, and is never repaired in place. */
export function isTaskSkill({ store, path }: StoredFile): boolean {
  return store === 'skills' && isTaskSkillPath(path);
}
