/** Plans that act between Cowork's shared file and the copies that its tasks hold. */
import type { TaskGroup } from '../../../src-shared/api/views.ts';
import { strandedLinesOf } from '../../../src-shared/domain/cowork-tasks.ts';
import type { Id } from '../../../src-shared/domain/model.ts';
import { docFrom, lineKey, sameLines } from '../../../src-shared/text/lines.ts';
import { count } from '../../../src-shared/wording/phrases.ts';
import { accountOf, sharedFileOf } from '../../claude/cowork-sessions.ts';
import { docOf, markdownDocOf } from '../../claude/memory-text.ts';
import { coworkAccounts } from '../../incidents/tasks.ts';
import { readRegular } from '../../system/files.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import type { Plan, PlannedWrite } from '../plan.ts';
import { inspectTarget } from '../target.ts';
import { withLinesFrom } from './bring-back.ts';

const CAVEAT =
  'Newer versions of Claude may take an updated copy for one that its task edited, and write it back later. ' +
  'Settings > Cowork > Global Instructions and cloud tasks are not changed.';

/** With `keep`, the stranded lines go into the shared file first, and so into every copy. */
export function planRefresh(context: RepairContext, only?: Id, keep = false): Plan {
  const { history } = context;
  const writes: PlannedWrite[] = [];
  const warnings: string[] = [];
  for (const account of coworkAccounts(context)) {
    const { shared, groups } = account;
    if (!shared || groups.every((group) => group.current) || (only !== undefined && shared.id !== only)) continue;
    const reading = readRegular(shared.path);
    const onDisk = reading.state === 'read' ? reading.bytes : null;
    const { lines, garbled } = docOf(shared.store, onDisk);
    if (lines.length === 0 || garbled) {
      throw new Refusal(
        'Cowork’s shared memory is empty, damaged or gone, and the tasks may hold the only good text. Recover it first.',
      );
    }
    if (history.incidents.openOnFile(shared.id).some(({ level }) => level === 'alert')) {
      warnings.push(
        'The shared memory has an open alert. Updating the tasks now can give each of them the text with the loss in it.',
      );
    }
    const stranded = strandedLinesOf(account);
    const adoption = keep ? adopting(context, shared.path, groups, stranded) : null;
    if (adoption) writes.push(adoption);
    if (stranded.length && !keep) {
      warnings.push(
        `${count(stranded.length, 'line')} that the shared memory lacks will be left only in Stillkept’s history.`,
      );
    }
    const bytes = adoption?.bytes ?? onDisk;
    const next = docOf(shared.store, bytes);
    // Each stranded line is pointed out once, however many tasks hold it.
    const unmentioned = new Set(stranded.map(lineKey));
    for (const { copy } of groups.flatMap((group) => (group.current && !adoption ? [] : group.tasks))) {
      const target = inspectTarget(context, copy.path);
      const held = docOf(target.store, target.bytes);
      const expected = docFrom(held.lines.filter(({ text }) => !unmentioned.has(lineKey(text))));
      for (const { text } of held.lines) unmentioned.delete(lineKey(text));
      if (target.bytes && !sameLines(held, next)) writes.push({ target, bytes, expected });
    }
  }
  return { kind: 'refresh', writes, warnings: writes.length ? [...warnings, CAVEAT] : [] };
}

/**
 * `version` names a group of tasks, or all of an account's groups if it is their shared file's latest.
 * `places` are positions in their stranded lines.
 */
export function planAdopt(context: RepairContext, version: Id, places?: readonly number[]): Plan {
  const { history, locations } = context;
  const place = locations.layout.placeOf(history.versions.get(version).path);
  const named = coworkAccounts(context)
    .map((account) => ({
      ...account,
      groups: account.groups.filter((group) => group.version === version || account.shared?.latest === version),
    }))
    .find(({ groups }) => groups.length > 0);
  if (!place || !named) throw new Refusal('That text has changed meanwhile. Look at it again, then retry.');
  const stranded = strandedLinesOf(named);
  const chosen = places ? places.flatMap((i) => stranded[i] ?? []) : stranded;
  const write = adopting(context, sharedFileOf(accountOf(place)), named.groups, chosen);
  return { kind: 'adopt', writes: write ? [write] : [] };
}

/** The one write that puts these lines into the shared file, each from the first group that holds it. */
function adopting(
  context: RepairContext,
  shared: string,
  groups: readonly TaskGroup[],
  lines: readonly string[],
): PlannedWrite | null {
  const { versions, blobs } = context.history;
  const waiting = new Set(lines.map(lineKey));
  const target = inspectTarget(context, shared);
  let write: PlannedWrite | null = null;
  for (const group of groups.filter(({ stranded }) => stranded.length > 0)) {
    const source = blobs.get(versions.get(group.version).sha256);
    const wanted = markdownDocOf(source).lines.filter(({ text }) => waiting.has(lineKey(text)));
    if (!source || wanted.length === 0) continue;
    for (const { text } of wanted) waiting.delete(lineKey(text));
    const merged = withLinesFrom({ ...target, bytes: write?.bytes ?? target.bytes }, source, wanted);
    write = { ...merged, target };
  }
  return write;
}
