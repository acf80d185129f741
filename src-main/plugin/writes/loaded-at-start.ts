/** What a session that keeps no transcript must have loaded, judged by the files as they are now. */
import { loadsFor } from '../../claude/loading/loads.ts';
import { contentOf } from '../../claude/loading/markdown.ts';
import { readText, statOrNull } from '../../system/files.ts';
import type { Machine } from '../../system/machine.ts';
import type { Shown } from './shown-text.ts';

/** Of a file that has changed since `startedAt`, nothing is known to have been seen. */
export function loadedAtStart(machine: Machine, project: string, startedAt: number): Shown[] {
  return loadsFor(machine, project, { subfolders: false }).files.map(({ path, loadedLines }) => {
    const isUnchanged = (statOrNull(path)?.ctimeMs ?? Infinity) <= startedAt;
    const content = isUnchanged ? contentOf(readText(path) ?? '') : '';
    return { file: path, text: content.split('\n', loadedLines).join('\n'), isLoaded: true };
  });
}
