/** What the first scan found and what is already wrong, in a few lines however much there is. */
import { CHECK_TITLES, type Finding } from '../api/doctor.ts';
import type { CoworkAccount } from '../api/views.ts';
import { countStranded } from '../domain/cowork-tasks.ts';
import type { MemoryFile, Status } from '../domain/model.ts';
import { STORES } from '../domain/stores.ts';
import type { StoreSpec } from '../domain/stores.ts';
import { alertsTitle, describeStaleTasks, describeStranded } from './incidents.ts';
import { count } from './phrases.ts';
import { thingsAmong } from './subjects.ts';

const MOST_NAMES = 5;

export interface Holding {
  readonly title: string;
  readonly names: readonly string[];
  readonly more: number;
}

export interface Concern {
  readonly title: string;
  readonly detail: string;
  readonly to:
    | { readonly view: 'alerts' | 'problems' }
    | { readonly view: 'tasks'; readonly file?: number }
    | { readonly view: 'doctor'; readonly finding: Finding };
}

function holding(title: string, all: readonly string[]): Holding[] {
  const names = [...new Set(all)].slice(0, MOST_NAMES);
  return all.length > 0 ? [{ title, names, more: all.length - names.length }] : [];
}

export function holdingsOf(files: readonly MemoryFile[], accounts: readonly CoworkAccount[]): Holding[] {
  const present = files.filter(({ sha256 }) => sha256 !== null);
  const projects = (product: StoreSpec['product']): string[] => {
    const within = present.filter(({ store }) => STORES[store].product === product);
    return [...new Map(within.flatMap(({ project }) => (project ? [[project.id, project.name]] : []))).values()];
  };
  const code = projects('code');
  const cowork = projects('cowork');
  const things = thingsAmong(present);
  const skills = things.filter(({ store }) => store === 'skills').map(({ name }) => name);
  const general = things.filter(({ project, store }) => !project && store !== 'skills').map(({ name }) => name);
  const tasks = accounts.flatMap(({ groups }) => groups.flatMap((group) => group.tasks));
  const titles = tasks.map(({ title }) => title ?? 'Untitled task');
  return [
    ...holding('Outside any project', general),
    ...holding(count(skills.length, 'skill'), skills),
    ...holding(count(code.length, 'Claude Code project'), code),
    ...holding(count(cowork.length, 'Cowork project'), cowork),
    ...holding(count(tasks.length, 'Cowork task'), titles),
  ];
}

function concern({ title, summary }: { title: string; summary: string }, to: Concern['to']): Concern {
  return { title, detail: summary, to };
}

export function concernsOf(
  status: Status,
  accounts: readonly CoworkAccount[],
  findings: readonly Finding[],
): Concern[] {
  const { problems, alerts, staleTasks } = status;
  const concerns: Concern[] = [];
  for (const account of accounts) {
    const stranded = countStranded(account);
    const to = { view: 'tasks', file: account.shared?.id } as const;
    if (stranded.lines > 0) concerns.push(concern(describeStranded(stranded), to));
  }
  if (alerts > 0) {
    concerns.push({ title: alertsTitle(status), detail: 'See what happened, and what to do.', to: { view: 'alerts' } });
  }
  if (problems[0]) {
    const title = `${count(problems.length, 'problem')} with watching`;
    concerns.push({ title, detail: problems[0].message, to: { view: 'problems' } });
  }
  for (const notice of staleTasks.filter(({ stranded }) => stranded.lines === 0)) {
    concerns.push(concern(describeStaleTasks(notice), { view: 'tasks', file: notice.file }));
  }
  for (const [check, title] of Object.entries(CHECK_TITLES)) {
    const alike = findings.filter((each) => each.check === check);
    const [finding] = alike;
    if (!finding) continue;
    const where = [finding.project, finding.name].filter(Boolean).join(' · ');
    const detail = alike.length > 1 ? `${where}, and ${count(alike.length - 1, 'other')}` : where;
    concerns.push({ title, detail, to: { view: 'doctor', finding } });
  }
  return concerns;
}
