import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { exportHistory } from '../engine/export.ts';
import { withEngine } from '../engine/one-shot.ts';
import { newHome } from '../testing/watching.ts';
import { History } from './history.ts';
import { record } from './record.ts';

const idsOf = (versions) => versions.map(({ id }) => id);

function newHistory() {
  const home = newHome();
  fs.mkdirSync(home.data);
  const history = new History(home.data);
  onTestFinished(() => history.close());
  const watch = (at, text, name = 'CLAUDE.md') => {
    const file = path.join(home.claude, name);
    const times = { seenAt: at, changedAt: at, modifiedAt: at };
    const capture = {
      path: file,
      realPath: file,
      bytes: Buffer.from(text),
      signature: '',
      mode: 0o600,
      byClaude: false,
    };
    const named = () => ({ name, project: null });
    return history.transaction(() => record(history, { ...capture, ...times }, 'user-instructions', named))[0].id;
  };
  const rebuild = (at, text, fileId = 1, exact = false) =>
    history.addToPast({ fileId, at, bytes: Buffer.from(text), source: 'transcript', exact, byClaude: true });
  return { home, history, versions: history.versions, watch, rebuild };
}

test('a version goes before or between others, its neighbour is summarised again, and the head stays', () => {
  const { history, versions, watch, rebuild } = newHistory();
  const first = watch(2000, '- one\n- two\n');
  const head = watch(4000, '- one\n- two\n- three\n- four\n');
  const between = rebuild(3000, '- one\n- two\n- three\n');
  const earliest = rebuild(1000, '- one\n');

  expect(idsOf(versions.ofFile(1))).toEqual([head, between, first, earliest]);
  expect(idsOf(versions.ofFile(1, between))).toEqual([first, earliest]);
  expect(idsOf(versions.upTo(versions.get(first)))).toEqual([first, earliest]);
  expect(versions.ofFile(1).map(({ gist, added }) => `${added} ${gist}`)).toEqual([
    '1 four',
    '1 three',
    '1 two',
    '1 one',
  ]);
  expect(versions.previous({ fileId: 1, id: head }).id).toBe(between);
  expect(versions.next(versions.get(earliest)).id).toBe(first);
  expect(versions.next(versions.get(head))).toBeUndefined();
  expect(idsOf([1500, 2500, 3500, 4500].map((time) => versions.asOf(1, time)))).toEqual([
    earliest,
    first,
    between,
    head,
  ]);
  expect(history.files.get(1)).toMatchObject({ latest: head, sha256: versions.get(head).sha256 });
  expect(versions.get(between)).toMatchObject({ source: 'transcript', exact: false, verdict: 'edit' });
  expect(versions.activity({}, 0, 5000)).toEqual({ changes: 3, losses: 0, latest: head });
  history.search.catchUp();
  expect(history.search.find('three')).toMatchObject([{ arrived: { version: between }, current: true }]);
  expect([versions.first(1).id, history.runs.firstStartedAt]).toEqual([first, 2000]);
});

test('an earlier twin is exact, and earlier by order, not by id', () => {
  const { versions, watch, rebuild } = newHistory();
  const watched = watch(2000, '- same\n');
  watch(4000, '- other\n');
  const later = rebuild(3000, '- same\n');
  const earlier = rebuild(1000, '- same\n', 1, true);
  rebuild(1500, '- same\n');
  const twins = [later, watched, earlier].map((id) => versions.earlierTwin(versions.get(id))?.id);
  expect(twins).toEqual([watched, earlier, undefined]);
});

test('nothing goes after what is on disk', () => {
  const { versions, watch, rebuild } = newHistory();
  const head = watch(2000, '- here\n');
  const latest = rebuild(9000, '- latest\n');
  const later = rebuild(8000, '- later\n');
  expect(idsOf(versions.ofFile(1))).toEqual([head, latest, later]);
});

test('watched versions keep their order when the clock jumps, and the past still finds its place among them', () => {
  const { versions, watch, rebuild } = newHistory();
  const [start, ahead, back, head] = [1000, 900_000, 3000, 5000].map((at) => watch(at, `- at ${at}\n`));
  const [late, early] = [4500, 3500].map((at) => rebuild(at, `- at ${at}\n`));
  expect(idsOf(versions.ofFile(1))).toEqual([head, late, early, back, ahead, start]);
});

test.each([null, {}, { file: 2 }, { store: 'user-instructions' }])('pages of %j follow the order', (filter) => {
  const { versions, watch, rebuild } = newHistory();
  for (let n = 1; n <= 20; n++) watch(n * 1000, `- ${n}\n`, n % 6 === 2 ? 'rare.md' : 'CLAUDE.md');
  for (let n = 18; n >= 0; n -= 2) rebuild(n * 1000 + 500, `- past ${n}\n`, n % 8 === 0 ? 2 : 1);
  const paged = [];
  for (let page = versions.page(filter, undefined, 2); page.length > 0; page = versions.page(filter, page.at(-1).id, 2))
    paged.push(...page);
  const wanted = versions.after(0, -1).filter(({ fileId }) => fileId === (filter?.file ?? fileId));
  expect(idsOf(paged)).toEqual(idsOf(wanted.toSorted((a, b) => b.at - a.at)));
});

test('thinning drops the past and keeps the head, and a cursor outlives its version', () => {
  const { history, versions, watch, rebuild } = newHistory();
  const other = watch(500, '- other\n', 'other.md');
  const dropped = watch(2000, '- one\n');
  const head = watch(4000, '- one\n- two\n');
  versions.setVerdict(head, 'edit');
  rebuild(3000, '- one\n- between\n', 2);
  rebuild(1000, '- before\n', 2);
  history.thinning.advance(1, 10_000);
  expect(versions.ofFile(2)).toMatchObject([{ id: head, added: 2, removed: 0 }]);
  expect(idsOf(versions.page(null, dropped))).toEqual([other]);
});

test('an export lists versions in their order, with their source', async () => {
  const { home, watch, rebuild } = newHistory();
  watch(2000, '- watched\n');
  rebuild(1000, '- rebuilt\n');
  home.write(path.join(home.claude, 'CLAUDE.md'), '- watched\n');
  const folder = path.join(home.root, 'export');
  await withEngine(home.machine(), (engine) => exportHistory(engine, folder));
  expect(JSON.parse(home.read(path.join(folder, 'manifest.json')))).toMatchObject({
    format: 1,
    versions: [
      { id: 2, source: 'transcript', exact: false },
      { id: 1, source: 'watched', exact: true, verdict: 'first' },
    ],
  });
});
