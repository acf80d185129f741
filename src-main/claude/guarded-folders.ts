/** macOS asks the user before an app may so much as look into these. */
import path from 'node:path';
import type { Machine } from '../system/machine.ts';

const IN_HOME = ['Documents', 'Desktop', 'Downloads', 'Library/Mobile Documents', 'Library/CloudStorage'];

/** From the path alone. A Mac's disk ignores case. */
export function isGuardedBySystem({ platform, home }: Pick<Machine, 'platform' | 'home'>, file: string): boolean {
  if (platform !== 'darwin') return false;
  const guarded = ['/Volumes', ...IN_HOME.map((name) => path.posix.join(home, name))];
  return guarded.some((folder) => `${file}/`.toLowerCase().startsWith(`${folder}/`.toLowerCase()));
}
