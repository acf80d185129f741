/** Which parts of a skill are kept: its small text files, and nothing that a tool installs, downloads or leaves behind. */
import path from 'node:path';
import type { AnchorKind } from '../../src-shared/domain/stores.ts';
import { PLUGIN_NAME } from '../../src-shared/plugin/names.ts';
import { ancestorsOf, isWithin, statOrNull } from '../system/files.ts';

export const LARGEST_SKILL_FILE = 256 * 1024;

const NOT_SKILLS = new Set(['synced', PLUGIN_NAME]);
const INSTALLED = new Set(['node_modules', '__pycache__', 'venv', 'site-packages']);
const ENVIRONMENT_MARKS = ['pyvenv.cfg', 'conda-meta'];
/** What editors, Claude Code and Stillkept write on the way to saving a file. */
const TEMPORARY = /~$|\.(?:tmp|sw[a-p])$|\.tmp\.\d+\.[0-9a-f]+$|^\.#|^sed(?=.*[A-Z\d])[A-Za-z\d]{6}$|^4913$/;
const KEYS = /^\.env(?:\.(?!example$|sample$).+)?$/;
const CACHES = /[\\/](?:plugins[\\/](?:cache|synced)|local-agent-mode-sessions[\\/]skills-plugin)[\\/]/i;

/** `level` is 1 for a skill's own folder. */
export function isSkillFolderName(name: string, level: number): boolean {
  return !name.startsWith('.') && !INSTALLED.has(name) && !(level === 1 && NOT_SKILLS.has(name));
}

export function isSkillFileName(name: string, level: number): boolean {
  return level > 1 && name !== '.git' && !INSTALLED.has(name) && !TEMPORARY.test(name) && !KEYS.test(name);
}

/** A Python environment may have any name. */
export function isPythonEnvironment(folder: string): boolean {
  return ENVIRONMENT_MARKS.some((name) => statOrNull(path.join(folder, name)));
}

/** `skills` is the folder that holds all the skills. */
export function isInPythonEnvironment(file: string, skills: string): boolean {
  const isInsideSkill = (folder: string): boolean => isWithin(skills, path.dirname(path.dirname(folder)));
  return ancestorsOf(file).filter(isInsideSkill).some(isPythonEnvironment);
}

/** Claude downloads these again, over whatever was written there. */
export function isInCache(
  file: string,
  anchors: readonly { readonly kind: AnchorKind; readonly path: string }[],
): boolean {
  const configs = anchors.filter(({ kind }) => kind === 'config');
  return CACHES.test(file) || configs.some((config) => isWithin(path.join(config.path, 'skills', 'synced'), file));
}
