/** The file into which a version's text would go. */
import { WAITING } from '../../history/imports.ts';
import type { VersionRecord } from '../../history/versions.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import { inspectTarget } from '../target.ts';
import type { Target } from '../target.ts';
import { inspectImportedTarget } from './set-up-sources.ts';

/** Text from another computer may go only where a set-up may write. */
export function targetOfVersion(context: RepairContext, { source, path, fileId }: VersionRecord): Target {
  if (source !== 'import') return inspectTarget(context, path);
  if (path.startsWith(WAITING)) {
    throw new Refusal(
      `Cannot write ${path.slice(WAITING.length)}, because its folder is not on this computer yet. ` +
        'Put the folder here, or say where it lies, and try again.',
    );
  }
  return inspectImportedTarget(context, context.history.files.get(fileId));
}
