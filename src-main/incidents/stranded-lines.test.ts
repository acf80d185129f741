import fs from 'node:fs';
import { expect, test } from 'vitest';
import { strandedLinesOf } from '../../src-shared/domain/cowork-tasks.ts';
import { withEngine } from '../engine/one-shot.ts';
import { text } from '../testing/home.ts';
import { facts, madeUpToken } from '../testing/prose.ts';
import { newHome, scan } from '../testing/watching.ts';

const base = facts('base', 4);
const [first, second, third] = facts('lesson', 3);
const EUROS = '- Every quote for a customer shows its prices in euros.';
const DOLLARS = '- Every quote for a customer shows its prices in dollars.';

/** Each text is [days since it was written, its lines]. The first is the shared file's. */
function account(shared, ...copies) {
  const home = newHome();
  const files = [shared, ...copies].map(([days, ...lines], i) => {
    const file = i === 0 ? home.shared : home.task(`Task ${i}`, '').copy;
    const then = new Date(Date.now() - days * 86_400_000);
    home.write(file, text(base, lines));
    fs.utimesSync(file, then, then);
    return file;
  });
  return { home, texts: () => files.map((file) => home.read(file)) };
}

const ask = (home, question) => withEngine(home.machine(), (_, { api }) => question(api));
const stranded = (home) => ask(home, async (api) => strandedLinesOf((await api.tasks({}))[0]));

test.each([
  [
    'several tasks hold what a rollback took',
    [
      [0, DOLLARS],
      [60, DOLLARS],
      [5, EUROS],
      [4, EUROS],
    ],
    [EUROS],
  ],
  ['the task that rolled it back rewrote its own copy too', [[0], [0], [5, first], [4, first]], [first]],
  ['tasks learned different things', [[9], [5, first], [4, first, second]], [first, second]],
  [
    'one old task learned something',
    [
      [0, second],
      [30, first],
    ],
    [first],
  ],
  [
    'a rule was reworded after an old task took it',
    [
      [3, EUROS],
      [60, DOLLARS],
    ],
    [],
  ],
  [
    'a rule was replaced after old tasks took it',
    [
      [3, second],
      [60, first],
      [50, first],
    ],
    [],
  ],
  [
    'an old task learned one thing lately',
    [
      [9, second],
      [60, first],
      [1, first, third],
    ],
    [third],
  ],
  ['the line holds a key', [[9], [5, `- The token is ${madeUpToken()}`]], []],
])('with no history, when %s', async (_when, texts, lines) => {
  expect(await stranded(account(...texts).home)).toEqual(lines);
});

test('lines stay stranded when the shared file is edited later', async () => {
  const { home } = account([0, DOLLARS], [60, DOLLARS], [5, EUROS], [4, EUROS]);
  await scan(home);
  home.write(home.shared, text(base, DOLLARS, first));
  await scan(home);
  expect(await stranded(home)).toEqual([EUROS]);
});

test('an update keeps the lines of every task in one operation, and its undo strands the same lines', async () => {
  const { home, texts } = account(
    [9, third],
    [9, third],
    [5, third, first],
    [4, third, second],
    [60, DOLLARS],
    [50, DOLLARS],
  );
  const before = texts();
  const repair = { kind: 'refresh', keep: true };
  const { files } = await ask(home, (api) => api.preview({ repair }));
  expect(files.flatMap((file) => file.discards)).toEqual([]);
  const { operation } = await ask(home, (api) => api.repair({ repair }));
  const [shared] = texts();
  expect(shared.split('\n').toSorted()).toEqual(text(base, first, second, third).split('\n').toSorted());
  expect(texts()).toEqual(before.map(() => shared));

  await ask(home, (api) => api.undo({ operation }));
  expect(texts()).toEqual(before);
  expect(await stranded(home)).toEqual([second, first]);
});
