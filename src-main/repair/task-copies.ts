/** Plans that act between Cowork's shared file and the copies that its tasks hold. */
import { docFrom, sameLines } from '../../src-shared/lines.ts';
import type { Id } from '../../src-shared/model.ts';
import { count } from '../../src-shared/phrases.ts';
import { accountOf, sharedFileOf } from '../claude/cowork-sessions.ts';
import { docOf } from '../claude/memory-text.ts';
import { readRegular } from '../files.ts';
import { coworkAccounts } from '../incidents/tasks.ts';
import { Refusal } from '../refusal.ts';
import type { Plan, PlannedWrite, Workshop } from './plan.ts';
import { writesFor } from './recover.ts';
import { inspectTarget } from './target.ts';

const CAVEAT =
  'Newer versions of Claude may take an updated copy for one that its task edited, and write it back later. ' +
  'Settings > Cowork > Global Instructions and cloud tasks are not changed.';

export function planRefresh(workshop: Workshop, only?: Id): Plan {
  const { history, atlas } = workshop;
  const writes: PlannedWrite[] = [];
  const warnings: string[] = [];
  for (const { shared, groups } of coworkAccounts(history, atlas)) {
    const stale = groups.filter((group) => !group.current);
    if (!shared || stale.length === 0 || (only !== undefined && shared.id !== only)) continue;
    const reading = readRegular(shared.path);
    const bytes = reading.state === 'read' ? reading.bytes : null;
    const now = docOf(shared.store, bytes);
    if (now.lines.length === 0 || now.garbled) {
      throw new Refusal(
        `${shared.path} is empty, damaged or gone, and the tasks may hold the only good text. Recover it first.`,
      );
    }
    if (history.incidents.openOnFile(shared.id).some(({ level }) => level === 'alert')) {
      warnings.push(
        'The shared memory has an open alert. Updating the tasks now gives each of them the text with the loss in it.',
      );
    }
    const stranded = stale.flatMap((group) => group.stranded);
    if (stranded.length) {
      warnings.push(
        `${count(stranded.length, 'line')} that the shared memory lacks will be left only in Stillkept’s history.`,
      );
    }
    for (const { copy } of stale.flatMap((group) => group.tasks)) {
      const target = inspectTarget(workshop, copy.path);
      const held = docOf(target.store, target.bytes);
      const expected = docFrom(held.lines.filter((line) => !stranded.includes(line.text)));
      if (target.bytes && !sameLines(held, now)) writes.push({ target, bytes, expected });
    }
  }
  return { kind: 'refresh', writes, warnings: writes.length ? [...warnings, CAVEAT] : [] };
}

/** `version` names a group of tasks, and `places` are positions in its stranded lines. */
export function planAdopt(workshop: Workshop, version: Id, places?: readonly number[]): Plan {
  const { history, atlas } = workshop;
  const copy = history.versions.get(version);
  const place = atlas.layout.placeOf(copy.path);
  const group = coworkAccounts(history, atlas)
    .flatMap((account) => account.groups)
    .find((each) => each.version === version);
  const source = history.blobs.get(copy.sha256);
  if (!place || !group || !source) throw new Refusal('That task’s copy has changed. Look at it again, then retry.');
  const chosen = new Set(places ? places.map((i) => group.stranded[i]) : group.stranded);
  const wanted = docOf('cowork-copy', source).lines.filter((line) => chosen.has(line.text));
  const mends = wanted.length ? [{ path: sharedFileOf(accountOf(place)), source, wanted, unwanted: [] }] : [];
  return { kind: 'adopt', writes: writesFor(workshop, mends) };
}
