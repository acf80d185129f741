/** Stillkept's own operations, named for what they did. */
import type { Fix } from '../../../src-shared/api/fixes.ts';
import type { OperationSummary } from '../../../src-shared/api/views.ts';
import type { Id } from '../../../src-shared/domain/model.ts';
import { count } from '../../../src-shared/wording/phrases.ts';
import { iso } from '../../history/database.ts';
import { publicFile } from '../../history/files.ts';
import type { History } from '../../history/history.ts';
import { TAKE_BACK } from '../../history/operations.ts';
import type { Operation, Step } from '../../history/operations.ts';

const FIX_TITLES: Readonly<Record<Fix, string>> = {
  shrink: 'Moved older entries',
  'bring-back': 'Brought back missing notes',
  'drop-links': 'Removed links to missing notes',
  'list-note': 'Added a note to the list of notes',
  'list-notes': 'Added notes to the list of notes',
  'utf-8': 'Saved as UTF-8',
  'remove-secrets': 'Removed a key or token',
  'import-agents': 'Made Claude read AGENTS.md',
  'merge-copy': 'Merged a conflicting copy',
};

const TITLES: Readonly<Record<string, string>> = {
  ...FIX_TITLES,
  revert: 'Undid a change',
  edit: 'Saved your edit',
  'delete-note': 'Deleted a note',
  'rename-note': 'Renamed a note',
  'drop-lesson': 'Dropped a lesson',
  'edit-lesson': 'Edited a lesson',
  relink: 'Copied memory to its new place',
  share: 'Added a note to a project’s instructions',
  'copy-skill': 'Copied a skill to Claude Code',
  adopt: 'Kept lines that only tasks held',
  refresh: 'Updated old tasks',
  [TAKE_BACK]: 'Took back a write that failed',
};

export function operationSummary(history: History, id: Id): OperationSummary {
  const { operations, files } = history;
  const operation = operations.get(id);
  const steps = operations.steps(id).filter((step) => step.before !== step.after);
  const undone = operations.isUndone(id);
  return {
    id,
    kind: operation.kind,
    at: iso(operation.at),
    paths: steps.map((step) => step.path),
    undone,
    title: titleOf(history, operation, steps),
    files: steps.flatMap((step) => files.at(step.path) ?? []).map(publicFile),
    canUndo: !undone && steps.length > 0 && operation.kind !== TAKE_BACK && !operations.isRedacted(id),
  };
}

function titleOf(history: History, operation: Operation, steps: readonly Step[]): string {
  switch (operation.kind) {
    case 'recover':
    case 'bring-back-lines':
      return `Brought back ${whatCameBack(history, operation.id, steps)}`;
    case 'guard':
      return `The guard brought back ${whatCameBack(history, operation.id, steps)}`;
    case 'restore':
      return steps.length > 1 ? `Restored ${count(steps.length, 'file')}` : 'Restored an earlier version';
    case 'set-up':
      return `Brought over ${count(steps.length, 'file')} from a backup`;
    case 'undo': {
      const { original, isReversed } = history.operations.originOf(operation.id);
      const title = original.kind === 'undo' ? null : titleOf(history, original, history.operations.steps(original.id));
      return `${isReversed ? 'Undid' : 'Redid'} ${title ? `“${title}”` : 'a change'}`;
    }
    default:
      return TITLES[operation.kind] ?? `Changed ${count(steps.length, 'file')}`;
  }
}

function whatCameBack({ versions }: History, operation: Id, steps: readonly Step[]): string {
  const created = steps.filter((step) => step.before === null);
  if (created.length > 0) return count(created.length, 'file');
  const written = new Set(steps.map((step) => step.path));
  const own = versions.writtenBy(operation).filter((version) => written.has(version.path));
  const lines = own.reduce((sum, version) => sum + version.added, 0);
  return lines > 0 ? count(lines, 'line') : 'the earlier text';
}
