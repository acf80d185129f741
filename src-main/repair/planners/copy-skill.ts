/** Copies skills that Cowork made in a task to where Claude Code reads them. */
import path from 'node:path';
import type { Id } from '../../../src-shared/domain/model.ts';
import { isTaskSkill, SKILL_FILE } from '../../../src-shared/domain/skills.ts';
import { count } from '../../../src-shared/wording/phrases.ts';
import { shortPath } from '../../claude/naming.ts';
import type { HistoryView } from '../../history/view.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import { areSameBytes } from '../formats/merge-bytes.ts';
import { bytesToCopy, filesNotKept, keptSkills } from '../kept-skill.ts';
import type { KeptSkill } from '../kept-skill.ts';
import type { Plan, PlannedWrite } from '../plan.ts';
import { inspectTarget } from '../target.ts';

const ANOTHER_WAY = 'press “Save to a folder” on the skill’s page in the Memory view';

function filesOf({ incidents }: HistoryView, incident: Id): Id[] {
  return incidents.losses(incident).map(({ fileId }) => fileId);
}

/** Such skills have no place to go back to: making a task's folder again would bring back no task. */
export function wentWithItsTask(history: HistoryView, incident: Id): boolean {
  const files = filesOf(history, incident).map((id) => history.files.get(id));
  return history.incidents.get(incident).kind === 'deleted' && files.length > 0 && files.every(isTaskSkill);
}

/** `into` is a project, or one of Claude Code's own folders. Without it, the skills are for all projects. */
export function planCopyLostSkills(context: RepairContext, incident: Id, into?: string): Plan {
  return planCopySkills(context, filesOf(context.history, incident), into);
}

export function planCopySkills(context: RepairContext, files: readonly Id[], into?: string): Plan {
  const { history, machine } = context;
  const root = skillsFolderFor(context, into);
  const where = shortPath(root, machine.home);
  const copies = new Map<string, { skill: KeptSkill; writes: PlannedWrite[] }>();
  const clashes: string[] = [];
  for (const skill of keptSkills(history, files)) {
    const writes = writesOf(context, skill, root);
    const isTaken = writes.some(({ target, bytes }) => target.bytes && !areSameBytes(target.bytes, bytes));
    // Two tasks can each have made a skill of one name, and a disk may ignore case.
    const key = skill.name.toLowerCase();
    if (isTaken || copies.has(key)) clashes.push(clashOf(skill, where));
    else copies.set(key, { skill, writes });
  }
  if (copies.size === 0) throw new Refusal(clashes.join(' '));
  const skills = Array.from(copies.values(), ({ skill }) => skill);
  return {
    kind: 'copy-skill',
    writes: [...copies.values()].flatMap(({ writes }) => writes),
    incidents: noticesSettledBy(history, skills),
    warnings: [...clashes, ...skills.flatMap(leftBehind)],
    notes: [`Claude Code finds ${skills.map(({ name }) => `“${name}”`).join(', ')} in ${where} from its next session.`],
  };
}

function skillsFolderFor({ locations }: RepairContext, into = locations.configFolders[0] ?? ''): string {
  const folder = [into, path.join(into, 'skills'), path.join(into, '.claude', 'skills')].find(
    (each) =>
      path.basename(each) === 'skills' &&
      locations.layout.placeOf(path.join(each, 'any', SKILL_FILE))?.store === 'skills',
  );
  if (folder) return folder;
  throw new Refusal(
    `Claude Code reads no skills in ${into}. Name a project in which it has worked, or leave the folder out to ` +
      `give the skill to all projects. For any other folder, ${ANOTHER_WAY}.`,
  );
}

function writesOf(context: RepairContext, skill: KeptSkill, root: string): PlannedWrite[] {
  return skill.files.map((each) => {
    const target = inspectTarget(context, path.join(root, skill.name, each.name));
    return { target: { ...target, mode: each.file.mode }, bytes: bytesToCopy(context.history, each) };
  });
}

function clashOf({ name }: KeptSkill, where: string): string {
  return `“${name}” is not copied, because ${where} has a different skill of that name. Rename that one, or ${ANOTHER_WAY}.`;
}

function leftBehind(skill: KeptSkill): string[] {
  const names = filesNotKept(skill);
  if (names.length === 0) return [];
  return [
    `The copy of “${skill.name}” lacks ${count(names.length, 'file')} that Stillkept does not keep, such as ${names[0]}. ` +
      `To get every file, ${ANOTHER_WAY}.`,
  ];
}

function noticesSettledBy(history: HistoryView, skills: readonly KeptSkill[]): Id[] {
  const copied = new Set(skills.flatMap(({ files }) => files.map(({ file }) => file.id)));
  const open = new Set([...copied].flatMap((file) => history.incidents.openOnFile(file).map(({ id }) => id)));
  return [...open].filter(
    (id) => history.incidents.get(id).kind === 'deleted' && filesOf(history, id).every((file) => copied.has(file)),
  );
}
