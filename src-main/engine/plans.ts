/** Turns a requested repair into its plan. */
import path from 'node:path';
import type { CommandRepair } from '../../src-shared/api/command-methods.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { folderWithKey } from '../claude/work-folders.ts';
import { planFix } from '../inspect/fixes.ts';
import { planCopyUnloaded, planRelinkTo } from '../inspect/new-places.ts';
import type { Plan } from '../repair/plan.ts';
import { planBringBackLine, planBringBackLines } from '../repair/planners/bring-back.ts';
import { planCopyLostSkills, planCopySkills, wentWithItsTask } from '../repair/planners/copy-skill.ts';
import { planEdit } from '../repair/planners/edit.ts';
import { planDeleteNote, planRenameNote } from '../repair/planners/move-note.ts';
import { planRecoverInto } from '../repair/planners/recover-into.ts';
import { planRecover, planRecoverAll } from '../repair/planners/recover.ts';
import { planRelink } from '../repair/planners/relink.ts';
import { planRestore, planRestoreFolder } from '../repair/planners/restore.ts';
import { planRevert } from '../repair/planners/revert.ts';
import { planSetUp } from '../repair/planners/set-up.ts';
import { planShare } from '../repair/planners/share.ts';
import { planAdopt, planRefresh } from '../repair/planners/task-copies.ts';
import { planUndo } from '../repair/planners/undo.ts';
import { refuseIfUndoIsRedirected } from '../repair/writing/wrong-file.ts';
import { resolvePath } from '../system/paths.ts';
import { Refusal } from '../system/refusal.ts';
import type { Engine } from './engine.ts';
import { filesAt } from './files-at.ts';

export function planFor(engine: Engine, repair: CommandRepair): Plan {
  switch (repair.kind) {
    case 'restore':
      return planRestore(engine, repair.version);
    case 'recover':
      if (repair.into === undefined) return planRecoverOrCopy(engine, repair);
      if (repair.lines) throw new Refusal('Only the whole text can go into another folder, not single lines.');
      return planInto(engine, repair.incident, folderWithKey(engine.locations, repair.into));
    case 'recover-all':
      if (repair.incidents.length === 0) return { kind: 'recover', writes: [] };
      return planRecoverAll(engine, repair.incidents);
    case 'undo':
      // First, since a merge with the wrong file would be refused for a less telling reason.
      refuseIfUndoIsRedirected(engine, repair.operation);
      return planUndo(engine, repair.operation);
    case 'revert':
      return planRevert(engine, repair.version);
    case 'lines':
      return planBringBackLines(engine, repair.version, repair.numbers);
    case 'line':
      return planBringBackLine(engine, repair.version, repair.text);
    case 'folder': {
      const file = engine.history.files.get(repair.file).path;
      const folder = engine.locations.layout.placeOf(file)?.folder ?? path.dirname(file);
      return planRestoreFolder(engine, engine.history.files.under(folder + path.sep), Date.parse(repair.at));
    }
    case 'share':
      return planShare(engine, repair.version, repair.folder, repair.lines);
    case 'copy-skills':
      return planCopySkills(engine, repair.files);
    case 'adopt':
      return planAdopt(engine, repair.version, repair.lines);
    case 'fix':
      return planFix(engine, repair.fix, [repair.file, ...(repair.others ?? [])]);
    case 'copy-unloaded':
      return planCopyUnloaded(engine, repair.to);
    case 'relink':
      return planRelinkTo(engine, repair.file, repair.to);
    case 'set-up':
      return planSetUp(engine, repair);
    case 'refresh':
      return planRefresh(engine, repair.file, repair.keep);
    case 'edit':
      return planEdit(engine, repair, repair.replace);
    case 'delete-note':
      return planDeleteNote(engine, repair.file);
    case 'rename-note':
      return planRenameNote(engine, repair.file, repair.name);
    case 'recover-into-path':
      return planInto(engine, repair.incident, resolvePath(repair.folder));
    case 'restore-path':
      return planRestoreFolder(engine, filesAt(engine.history, repair.path), repair.at);
    case 'relink-paths':
      return planRelink(engine, resolvePath(repair.memory), resolvePath(repair.project));
  }
}

function planRecoverOrCopy(engine: Engine, { incident, lines }: Extract<CommandRepair, { kind: 'recover' }>): Plan {
  if (!wentWithItsTask(engine.history, incident)) return planRecover(engine, incident, lines);
  if (lines)
    throw new Refusal('This skill went with its task, so only the whole skill can be copied, not single lines.');
  return planCopyLostSkills(engine, incident);
}

function planInto(engine: Engine, incident: Id, folder: string): Plan {
  const plan = wentWithItsTask(engine.history, incident) ? planCopyLostSkills : planRecoverInto;
  return plan(engine, incident, folder);
}
