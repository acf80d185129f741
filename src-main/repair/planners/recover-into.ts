/** Puts the text of a removed worktree or project into another folder. */
import path from 'node:path';
import type { Id } from '../../../src-shared/domain/model.ts';
import { without } from '../../../src-shared/text/lines.ts';
import { usersFolderOf } from '../../claude/layout.ts';
import { docOf } from '../../claude/memory-text.ts';
import { isFolder } from '../../system/files.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import { withoutNewKeys } from '../formats/merge-bytes.ts';
import type { Plan, PlannedWrite } from '../plan.ts';
import { refuseIfHarmed } from '../soundness.ts';
import { inspectTarget } from '../target.ts';
import { keysLeftOut, withLinesFrom } from './bring-back.ts';
import { lossesOf } from './recover.ts';

export function planRecoverInto(context: RepairContext, incident: Id, folder: string): Plan {
  const { history, locations } = context;
  if (!isFolder(folder)) throw new Refusal(`There is no folder ${folder}. Name the project that should get the text.`);
  const writes = new Map<string, PlannedWrite>();
  const notes: string[] = [];
  for (const loss of lossesOf(context, incident)) {
    const before = history.versions.get(loss.before);
    const place = locations.layout.placeOf(before.path);
    const oldFolder = place && usersFolderOf(place);
    if (!oldFolder) {
      throw new Refusal(`${before.path} was not in a project’s folder, so it can only be recovered where it was.`);
    }
    const found = inspectTarget(context, path.join(folder, path.relative(oldFolder, before.path)));
    // Several worktrees can each have a file of this name.
    const target = { ...found, bytes: writes.get(found.realPath)?.bytes ?? found.bytes };
    const source = withoutNewKeys(target, history.blobs.get(before.sha256) ?? new Uint8Array(), target.bytes);
    const wanted = loss.lost.length === loss.lostCount ? loss.lost : docOf(target.store, source.bytes).lines;
    const missing = without(wanted, docOf(target.store, target.bytes));
    const bytes = target.bytes ? withLinesFrom(target, source.bytes, missing).bytes : source.bytes;
    refuseIfHarmed(target, bytes, [source.bytes]);
    writes.set(found.realPath, { target: found, bytes, expected: docOf(found.store, found.bytes) });
    notes.push(...keysLeftOut(source.linesLeftOut, target, before.id));
  }
  return { kind: 'recover', writes: [...writes.values()], incidents: [incident], notes };
}
