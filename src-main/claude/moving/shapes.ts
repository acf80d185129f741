/** What a path's own names tell of the folder that it hangs from, when nothing else does. */
import { SESSIONS_FOLDER } from '../roots.ts';
import type { OldFile } from './old-places.ts';
import type { Spelling } from './spelling.ts';

export type Shape = 'config' | 'desktop' | 'scheduled' | 'codex' | 'gemini' | 'opencode' | 'project';

/** Each takes the folder from a path with forward slashes. The first that fits is right. */
const SHAPES: readonly (readonly [Shape, stores: RegExp, RegExp])[] = [
  ['desktop', /^cowork-|^skills$/, new RegExp(`^(.*?)/${SESSIONS_FOLDER}/`)],
  ['config', /^auto-memory$/, /^(.*?)\/projects\/[^/]+\/memory\//],
  ['config', /^user-instructions$/, /^(.*?\/\.claude[^/]*)\/(?:rules\/.+|CLAUDE\.md)$/i],
  ['config', /^user-instructions$/, /^(.*?)\/(?:rules\/.+|CLAUDE\.md)$/i],
  ['config', /^scheduled-tasks$/, /^(.*)\/scheduled-tasks\/[^/]+\/[^/]+$/],
  ['scheduled', /^scheduled-tasks$/, /^(.*\/Claude\/Scheduled)\/[^/]+\/[^/]+$/],
  ['codex', /^other-agents$/, /^(.*\/\.codex)\/[^/]+$/],
  ['gemini', /^other-agents$/, /^(.*?\/\.gemini)\//],
  ['opencode', /^other-agents$/, /^(.*\/opencode)\/AGENTS\.md$/],
  ['codex', /^other-agents$/, /^(.*)\/AGENTS\.md$/],
  ['project', /^(?:project-instructions|agent-memory|skills|agents|commands)$/, /^(.*?)\/\.claude\/(?!worktrees\/)/],
  ['project', /^(?:project-instructions|other-agents)$/, /^(.*)\/(?:CLAUDE|AGENTS|GEMINI)(?:\.\w+)?\.md$/i],
  [
    'config',
    /^(?:agent-memory|skills|agents|commands)$/,
    /^(.*?)\/(?:agent-memory|skills|agents|commands|output-styles)\//,
  ],
];

export function shapeOf({ path, store }: OldFile, spelling: Spelling): { shape: Shape; folder: string } | null {
  const slashed = spelling.namesOf(path).join('/');
  for (const [shape, stores, pattern] of SHAPES) {
    const folder = stores.test(store) ? pattern.exec(slashed)?.[1] : undefined;
    if (folder !== undefined) return { shape, folder: spelling.pathOf(folder.split('/')) };
  }
  return null;
}

/** For a memory folder at `projects/<key>/memory`. */
export function keyOfMemory(folder: string, spelling: Spelling): string | null {
  const [projects, key = null, memory] = spelling.namesOf(folder).slice(-3);
  return projects === 'projects' && memory === 'memory' ? key : null;
}

/** Where a system ignores case in paths, one project has keys that differ in it. */
export function isSameKey(a: string, b: string, { platform }: Spelling): boolean {
  return platform === 'linux' ? a === b : a.toLowerCase() === b.toLowerCase();
}

export const DISGUISED = 'it can run code, and is passed off as memory';

/** Claude Code finds skills and commands in any `.claude`, known project or not. */
export function isInCodeFolder(file: string, spelling: Spelling): boolean {
  return /\/\.claude\/(?:skills|agents|commands|output-styles)\//i.test(spelling.namesOf(file).join('/'));
}
