/** Decides, for each system, how a change in a folder comes to be noticed. It touches no disk. */
import path from 'node:path';
import type { Anchor } from '../claude/layout.ts';
import { wslShareOf } from '../claude/wsl.ts';
import type { Machine } from '../system/machine.ts';

/** A `covered` folder lies in one that has a `recursive` watch. */
export type Means = 'watch' | 'recursive' | 'covered' | 'poll';
export type WatchPlan = (folder: string) => Means;

/** All paths, the home folder's too, are real ones. */
export function planWatches(
  { platform, home }: Pick<Machine, 'platform' | 'home'>,
  anchors: readonly Pick<Anchor, 'kind' | 'path'>[],
): WatchPlan {
  // inotify has no recursive watch, and a watch hinders nobody.
  if (platform !== 'darwin' && platform !== 'win32') return () => 'watch';
  const paths = platform === 'win32' ? path.win32 : path.posix;
  const lineOf = (folder: string): string[] => {
    const above = paths.dirname(folder);
    return [folder.toLowerCase(), ...(above === folder ? [] : lineOf(above))];
  };
  const pathsOf = (...kinds: Anchor['kind'][]): string[] =>
    anchors.filter(({ kind }) => kinds.includes(kind)).map((anchor) => anchor.path);
  const homeAndAbove = new Set(lineOf(home));
  const withTrees = (tops: readonly string[], otherwise: WatchPlan): WatchPlan => {
    const trees = new Set(tops.map((top) => top.toLowerCase()));
    return (folder) => {
      const outermost = lineOf(folder).findLastIndex((each) => trees.has(each));
      if (outermost < 0) return otherwise(folder);
      return outermost === 0 ? 'recursive' : 'covered';
    };
  };

  if (platform === 'darwin') {
    // FSEvents reports all that happens below a watched folder, even if the watch is not recursive.
    const wide = new Set([...homeAndAbove, '/users', '/volumes']);
    const isNarrow = (folder: string): boolean => !wide.has(folder.toLowerCase());
    const inProjects = pathsOf('project').map((project) => paths.join(project, '.claude'));
    const trees = [...pathsOf('config', 'cowork', 'memory'), ...inProjects].filter(isNarrow);
    return withTrees(trees, (folder) => (isNarrow(folder) ? 'watch' : 'poll'));
  }

  // On Windows a handle keeps its folder, and all above it, from being renamed. Nobody renames the home folder.
  const projects = pathsOf('project').filter((project) => !homeAndAbove.has(project.toLowerCase()));
  const atProjects = new Set(projects.map((project) => project.toLowerCase()));
  const atOrAboveProjects = new Set(projects.flatMap(lineOf));
  const mayHold = (folder: string): boolean => {
    const [self = '', ...above] = lineOf(folder);
    const sendsEvents = !wslShareOf(folder);
    return sendsEvents && above.length > 0 && !homeAndAbove.has(self) && !above.some((each) => atProjects.has(each));
  };
  const memory = pathsOf('memory').filter((folder) => !atOrAboveProjects.has(folder.toLowerCase()));
  return withTrees(
    [...pathsOf('config', 'cowork', 'codex', 'gemini', 'opencode'), ...memory].filter(mayHold),
    () => 'poll',
  );
}
