/** What Stillkept says about an incident. Nothing here quotes memory text: it may show on a lock screen. */
import type { Repair } from '../api/repair.ts';
import type { Incident, IncidentDetails, IncidentKind, Rule, StaleTasks, Status, Suspect } from '../domain/model.ts';
import { isTaskSkill } from '../domain/skills.ts';
import { formatNumber } from './locale.ts';
import { clockTime, count, dayAndMonth, fileTitle, suspectName } from './phrases.ts';
import { REASONS } from './reasons.ts';
import { isSkillFile, subjectOf, thingsAmong } from './subjects.ts';

export const KIND_NAMES: Readonly<Record<IncidentKind, string>> = {
  rollback: 'Rolled back',
  'stale-overwrite': 'Overwritten',
  wiped: 'Wiped',
  deleted: 'Deleted',
  trimmed: 'Trimmed',
  'index-overflow': 'List of notes too long',
  secret: 'Key written',
  'desktop-closed': 'Claude closed',
  'desktop-not-started': 'Claude not open',
  'approval-waiting': 'Approval waiting',
  'bridge-down': 'Connection lost',
  'backup-overdue': 'No backup',
};

const GUARD_NOTES: Readonly<Record<NonNullable<IncidentDetails['guard']>, string>> = {
  healing: 'The guard is putting it back.',
  healed: 'The guard put it back.',
  'writer-persists': 'The guard has stopped, because the same loss keeps coming back.',
  'git-busy': 'The guard left it alone, because a git merge or rebase is under way.',
  'in-doubt': 'The guard left it alone, because the two texts do not merge cleanly.',
  failed: 'The guard could not put it back.',
};

/** What happened to a file, where the rule says more than the kind does. It follows "was" or "were". */
const FATES: Readonly<Partial<Record<Rule, string>>> = {
  emptied: 'emptied',
  garbled: 'garbled',
  'cut-off': 'cut off',
  'wrong-code-page': 'saved in the wrong encoding',
  'sentences-gone': 'replaced by other text',
  'link-replaced': 'turned from a link into a separate file',
};

/** The folder went with the files, so there is nowhere to put them back. */
export function isFolderGone({ rule }: Incident): boolean {
  return rule === 'project-removed' || rule === 'worktree-removed';
}

export const COPY_TO_CLAUDE_CODE = 'Copy to Claude Code';

export type IncidentAction =
  | { readonly type: 'repair'; readonly label: string; readonly repair: Repair }
  | { readonly type: 'open-desktop'; readonly label: string };

export interface IncidentWording {
  readonly title: string;
  /** The cause and the size of the loss, in a sentence or two. */
  readonly summary: string;
  /** Why this verdict was reached. */
  readonly reason: string;
  /** The one primary button. */
  readonly action: IncidentAction | null;
}

const FOUND_IN_THE_PAST =
  'Stillkept was not watching then, and found the text in Claude’s own records of its sessions.';

const OPEN_DESKTOP: IncidentAction = { type: 'open-desktop', label: 'Open Claude' };

export function describeIncident(incident: Incident): IncidentWording {
  const reason = sentences(incident.details.alreadyLost ? FOUND_IN_THE_PAST : '', REASONS[incident.rule]);
  return { reason, ...tell(incident) };
}

function tell(incident: Incident): Omit<IncidentWording, 'reason'> {
  const { kind, details, suspects, at } = incident;
  if (details.forgotten) return { title: 'The file’s history was forgotten', summary: '', action: null };
  switch (kind) {
    case 'desktop-closed':
    case 'desktop-not-started':
      return {
        title:
          kind === 'desktop-closed' ? 'The Claude desktop app is closed' : 'The Claude desktop app has not started',
        summary: sentences('Cowork cannot save memory on this computer until it is open again.', missed(details)),
        action: OPEN_DESKTOP,
      };
    case 'index-overflow':
      return {
        title: `${incident.files[0] ? fileTitle(incident.files[0].file) : 'A list of notes'} has outgrown what Claude loads`,
        summary: sentences(
          blame(suspects),
          `${count(linesLost(incident), 'line is', 'lines are')} past the limit, out of every new session’s sight.`,
        ),
        action: { type: 'repair', label: 'Move older entries', repair: { kind: 'recover', incident: incident.id } },
      };
    case 'secret':
      return {
        title: `A key or token was written to ${incident.files[0] ? fileTitle(incident.files[0].file) : 'a memory file'}`,
        summary: sentences(
          blame(suspects),
          details.keys?.length ? 'The history holds it until you forget it.' : 'The history no longer holds it.',
        ),
        // Forgetting cannot be undone, so only the window offers it, behind a question.
        action: null,
      };
    case 'approval-waiting':
      return {
        title: 'Claude is waiting for your approval',
        summary: `${suspects[0]?.title ? suspectName(suspects[0]) : 'A task'} has waited since ${clockTime(at)}. The question is in the desktop app.`,
        action: OPEN_DESKTOP,
      };
    case 'bridge-down':
      return {
        title: 'Cowork could not reach this computer',
        summary: `The connection ${details.until ? `was down from ${clockTime(at)} to ${clockTime(details.until)}` : `has been down since ${clockTime(at)}`}. Notes written then may need filing again.`,
        action: null,
      };
    case 'backup-overdue':
      return {
        title: `There has been no backup since ${dayAndMonth(details.backup?.at ?? at)}`,
        summary: `Check that ${details.backup?.folder ?? 'its folder'} is there, and that Stillkept is running. Settings and “stillkept status” say why a try failed.`,
        action: null,
      };
    default:
      return {
        title: lossTitle(incident),
        summary: sentences(blame(suspects), lossSize(incident), details.guard && GUARD_NOTES[details.guard]),
        action: recoverAction(incident),
      };
  }
}

function sentences(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}

function missed({ missedTasks = [] }: IncidentDetails): string {
  const [first, ...others] = missedTasks;
  if (!first) return '';
  return `“${first.name}” at ${clockTime(first.at)}${others.length ? ` and ${count(others.length, 'other task')}` : ''} will be missed.`;
}

function linesLost({ files }: Incident): number {
  return files.reduce((sum, file) => sum + file.lostCount, 0);
}

/** How many lost lines are in their file again. An incident that is over is told as it happened. */
function linesBack({ state, files }: Incident): number {
  return state === 'open' ? files.reduce((sum, file) => sum + file.linesBack.length, 0) : 0;
}

export function isOfTaskSkills({ files }: Incident): boolean {
  return files.length > 0 && files.every(({ file }) => isTaskSkill(file));
}

function recoverAction(incident: Incident): IncidentAction | null {
  if (isFolderGone(incident)) return null;
  // Recovering brings back text, not the link.
  if (incident.rule === 'link-replaced' && linesLost(incident) === 0) return null;
  // Nothing is written into a task's skill. One that is gone is recovered as a copy.
  if (incident.kind !== 'deleted' && isOfTaskSkills(incident)) return null;
  return { type: 'repair', label: recoverLabel(incident), repair: { kind: 'recover', incident: incident.id } };
}

function recoverLabel(incident: Incident): string {
  const lost = linesLost(incident);
  const back = linesBack(incident);
  if (isOfTaskSkills(incident)) return COPY_TO_CLAUDE_CODE;
  if (incident.rule === 'json-broken') return 'Bring back the readable text';
  if (back > 0 && back < lost) return 'Bring back the rest';
  const things = incident.kind === 'deleted' ? thingsAmong(incident.files.map(({ file }) => file)).length : lost;
  if (things === 0) return 'Remove it again';
  return things === 1 ? 'Bring it back' : 'Bring them back';
}

function lossTitle({ kind, rule, files, details, at }: Incident): string {
  const distinct = [...new Map(files.map(({ file }) => [file.id, file])).values()];
  const [first] = distinct;
  const projects = new Set(distinct.map((file) => file.project?.name));
  const project = projects.size === 1 ? first?.project?.name : undefined;
  if (rule === 'project-removed') return `The folder of ${project ?? 'a project'} is gone`;
  if (rule === 'worktree-removed') return `A worktree of ${project ?? 'a project'} was removed`;
  if (rule === 'project-emptied') return 'A Cowork project lost its instructions';
  if (rule === 'project-archived') return `${project ?? 'A Cowork project'} was archived`;
  const things = thingsAmong(distinct);
  const isOne = things.length === 1;
  const subject = subjectOf(things, project);
  const was = isOne ? 'was' : 'were';
  if (FATES[rule]) return `${subject} ${was} ${FATES[rule]}`;
  if (rule === 'json-broken') return `${subject} can no longer be read`;
  if (rule === 'task-skill-gone' && things.every(isSkillFile))
    return `${subject} went with ${isOne ? 'its' : 'their'} Cowork task`;
  if (rule === 'settings-gone') return `${subject} lost settings`;
  if (rule === 'frontmatter-lost') return `${subject} lost ${isOne ? 'its' : 'their'} name or description`;
  if (rule === 'lesson-rejected') return `New text was taken out of ${subject}`;
  const day = details.backTo && dayAndMonth(details.backTo);
  if (kind === 'rollback') return `${subject} went back to ${day && day !== dayAndMonth(at) ? day : 'older text'}`;
  if (kind === 'stale-overwrite') return `${subject} ${was} overwritten from an older copy`;
  if (kind === 'wiped') return `${subject} ${was} wiped`;
  return `${subject} ${was} ${kind === 'deleted' ? 'deleted' : 'trimmed'}`;
}

function blame(suspects: readonly Suspect[]): string {
  const [first] = suspects;
  if (!first) return '';
  if (first.certainty === 'known') return `Written by ${suspectName(first)}.`;
  if (first.certainty === 'likely') return `Probably when ${suspectName(first)} ran.`;
  return suspects.length > 1
    ? `One of ${suspects.length} old tasks did it, perhaps ${suspectName(first)}.`
    : `Perhaps when ${suspectName(first)} ran.`;
}

function lossSize(incident: Incident): string {
  const lost = linesLost(incident);
  const back = linesBack(incident);
  const returned = incident.files.reduce((sum, file) => sum + file.returnedLines.length, 0);
  if (incident.rule === 'json-broken') return 'The last readable text is in the history.';
  if (incident.rule === 'task-skill-gone')
    return `Stillkept has kept ${thingsAmong(incident.files.map(({ file }) => file)).length === 1 ? 'it' : 'them'}.`;
  if (incident.rule === 'project-removed') return 'The history of its instructions is kept.';
  if (incident.rule === 'worktree-removed') return 'Text that only this worktree had is kept in the history.';
  if (back > 0 && back < lost)
    return `${formatNumber(lost - back)} of ${count(lost, 'line')} ${lost - back === 1 ? 'is' : 'are'} still missing.`;
  const isLoss = incident.level === 'alert' || incident.details.alreadyLost;
  if (lost) return `${count(lost, 'line was', 'lines were')} ${isLoss ? 'lost' : 'removed'}.`;
  if (incident.rule === 'link-replaced') return 'It no longer changes with the file that it led to.';
  return returned ? `${count(returned, 'removed line')} came back.` : '';
}

export function alertsTitle({ alerts }: Status): string {
  return `${count(alerts, 'alert needs', 'alerts need')} attention`;
}

/** Lines that can be brought back come before tasks that are merely old. */
export function describeStaleTasks(notice: StaleTasks): Pick<IncidentWording, 'title' | 'summary'> {
  const { scheduled, title, old, stranded } = notice;
  if (stranded.lines > 0) return describeStranded(stranded);
  const unnamed = old === 1 ? 'It' : 'One of them';
  return {
    title: `${count(old, 'Cowork task holds', 'Cowork tasks hold')} old memory`,
    summary: `${title ? `“${title}”` : unnamed} ${scheduled ? 'runs on a schedule' : 'was used recently'}, and can put its old text over the shared memory when it next runs.`,
  };
}

export function describeStranded({
  lines,
  tasks,
  title,
}: StaleTasks['stranded']): Pick<IncidentWording, 'title' | 'summary'> {
  const others = tasks > 1 ? ` and ${count(tasks - 1, 'other task')}` : '';
  const holders = title ? `“${title}”${others}` : count(tasks, 'task');
  const rest = lines === 1 ? 'it. It is probably newer, or was lost' : 'them. They are probably newer, or were lost';
  return {
    title: `${count(lines, 'line is', 'lines are')} missing from Cowork’s shared memory`,
    summary: `${holders} still ${tasks === 1 ? 'has' : 'have'} ${rest}.`,
  };
}
