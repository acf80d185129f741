/** Before the write: what each Cowork task would do to the shared file if it ran. This needs no history. */
import path from 'node:path';
import type { CoworkAccount, CoworkTask, TaskGroup } from '../../src-shared/api/views.ts';
import { countStranded, newerTasksOf, oldTasksOf } from '../../src-shared/domain/cowork-tasks.ts';
import type { StaleTasks } from '../../src-shared/domain/model.ts';
import { isTaskCopy } from '../../src-shared/domain/stores.ts';
import { EMPTY_DOC, textsOf, without } from '../../src-shared/text/lines.ts';
import type { Line } from '../../src-shared/text/lines.ts';
import { accountOf, sharedFileOf } from '../claude/cowork-sessions.ts';
import { readSchedule } from '../claude/schedule.ts';
import { iso } from '../history/database.ts';
import { publicFile } from '../history/files.ts';
import type { FileRecord } from '../history/files.ts';
import { withForgottenLinesFrom } from '../history/forgotten-lines.ts';
import { NEWEST, publicVersion } from '../history/versions.ts';
import type { VersionRecord } from '../history/versions.ts';
import type { HistoryView } from '../history/view.ts';
import { droppedBy, isLoss } from '../verdicts/provenance.ts';
import { accountPrefixOf } from './copies.ts';
import { pastOf } from './evidence.ts';
import type { Sources } from './sources.ts';
import { strandedAmong } from './stranded-lines.ts';

const RECENT_MS = 3 * 86_400_000;
const VERSIONS_READ = 300;
const VERSIONS_ON_AXIS = 40;

type TaskSources = Omit<Sources, 'history'> & { readonly history: HistoryView };

type Activity = Omit<CoworkTask, 'copy'>;

function activityReader({ machine, sessions }: TaskSources, account: string): (copy: string) => Activity {
  const schedule = readSchedule(path.join(account, 'scheduled-tasks.json'), machine.now());
  return (copy) => {
    const { id, title, lastActiveAt, archived, scheduledTask } = sessions.cowork.rememberedOfCopy(copy);
    const task = schedule.find((each) => each.id === scheduledTask);
    return {
      session: id,
      title,
      archived,
      lastActiveAt: lastActiveAt === null ? null : iso(lastActiveAt),
      scheduled: scheduledTask !== null && (task?.enabled ?? true),
      nextRunAt: task?.nextRunAt ? iso(task.nextRunAt) : null,
    };
  };
}

function likeliestFirst(a: Activity, b: Activity): number {
  return Number(b.scheduled) - Number(a.scheduled) || (b.lastActiveAt ?? '').localeCompare(a.lastActiveAt ?? '');
}

export function coworkAccounts(sources: TaskSources): CoworkAccount[] {
  const { history, locations } = sources;
  const files = history.files.inStores((store) => store.hasTaskCopies || store.holds === 'copies');
  const byAccount = Map.groupBy(files, (file) => {
    const place = locations.layout.placeOf(file.path);
    return place && accountOf(place);
  });
  return [...byAccount].flatMap(([account, members]) => {
    const copies = members.filter((file) => isTaskCopy(file) && file.sha256 !== null);
    return account === null ? [] : describeAccount(sources, account, copies);
  });
}

function describeAccount(sources: TaskSources, account: string, copies: readonly FileRecord[]): CoworkAccount {
  const { history } = sources;
  const shared = history.files.at(sharedFileOf(account));
  const past = shared ? pastOf(history, shared, NEWEST, VERSIONS_READ) : [];
  const now = past.at(-1)?.doc ?? EMPTY_DOC;
  const activityOf = activityReader(sources, account);
  const firstWritten = ({ fingerprint, modifiedAt }: VersionRecord): number =>
    history.versions
      .copiesSaying(fingerprint, account + path.sep)
      .reduce((earliest, copy) => Math.min(earliest, copy.modifiedAt), modifiedAt);
  const held = copies.map((copy) => ({ copy, version: history.versions.get(copy.latest) }));
  const alike = [...Map.groupBy(held, ({ version }) => version.fingerprint).values()].flatMap((members) => {
    const [oldest] = members.toSorted((a, b) => a.version.modifiedAt - b.version.modifiedAt);
    if (!oldest) return [];
    const { version } = oldest;
    const stored = history.docs.of(history.files.get(version.fileId).store, version.sha256);
    const doc = version.redacted ? withForgottenLinesFrom(now, stored) : stored;
    return { members, version, doc, tasks: members.length, since: firstWritten(version) };
  });

  const wasLost = (line: Line): boolean | undefined => {
    const dropper = droppedBy(past, line);
    // Undoing the adoption of a line leaves it as stranded as it was.
    const operation = dropper?.version.operation;
    return operation && history.operations.get(operation).undoes ? undefined : dropper && isLoss(dropper);
  };
  const strandedIn = strandedAmong(alike, { doc: now, since: past[0] ? firstWritten(past[0].version) : 0, wasLost });
  const groups = alike.map((text): TaskGroup => {
    const { members, version, doc } = text;
    const inShared = past.at(-1)?.version.redacted ? withForgottenLinesFrom(doc, now) : now;
    const missing = without(inShared.lines, doc);
    const extra = without(doc.lines, inShared);
    const onlyHere = extra.filter((line) => wasLost(line) !== false);
    const twin = past.find((each) => each.version.fingerprint === version.fingerprint);
    return {
      version: version.id,
      current: missing.length + extra.length === 0,
      at: iso(twin && twin.verdict !== 'first' ? twin.at : text.since),
      tasks: members.map(({ copy }) => ({ copy: publicFile(copy), ...activityOf(copy.path) })).sort(likeliestFirst),
      missing: textsOf(missing),
      removed: textsOf(extra.filter((line) => wasLost(line) === false)),
      onlyHere: textsOf(onlyHere),
      stranded: textsOf(strandedIn(text)),
    };
  });
  return {
    shared: shared ? publicFile(shared) : null,
    versions: past.slice(-VERSIONS_ON_AXIS).map((each) => publicVersion(each.version)),
    groups: groups.sort((a, b) => Number(b.current) - Number(a.current) || b.at.localeCompare(a.at)),
  };
}

/** One standing notice for each account in which tasks hold stranded lines, or one that is likely to run is stale. */
export function staleTaskNotices(sources: TaskSources): StaleTasks[] {
  const { history, machine } = sources;
  const differs = (shared: FileRecord): boolean =>
    history.files.copiesUnlike(shared.latest, accountPrefixOf(shared.path)).length > 0;
  // The status is asked for at every change, and mostly no text needs to be read for it.
  if (!history.files.inStores((store) => store.hasTaskCopies).some(differs)) return [];
  const recently = iso(machine.now() - RECENT_MS);
  return coworkAccounts(sources).flatMap((account) => {
    if (!account.shared?.sha256) return [];
    const old = oldTasksOf(account);
    const newer = newerTasksOf(account);
    const likely = [...old, ...newer]
      .filter((task) => !task.archived && (task.scheduled || (task.lastActiveAt ?? '') > recently))
      .sort(likeliestFirst);
    if (likely.length === 0 && newer.length === 0) return [];
    const scheduled = likely.filter((task) => task.scheduled).length;
    return {
      file: account.shared.id,
      scheduled,
      recent: likely.length - scheduled,
      title: likely[0]?.title ?? null,
      old: old.length,
      stranded: countStranded(account),
    };
  });
}
