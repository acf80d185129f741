import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Layout } from '../claude/layout.ts';
import { atOnce } from '../system/slices.ts';
import { text } from '../testing/home.ts';
import { facts } from '../testing/prose.ts';
import { newHome, Watching } from '../testing/watching.ts';
import { Listings } from './listings.ts';
import { survey } from './survey.ts';

const OLD = text(facts('old', 5));

function homeWithDormantTask() {
  const home = newHome();
  home.write(home.shared, OLD);
  const task = home.task('Last spring', OLD);
  const record = path.join(home.account, `${task.id}.json`);
  const longAgo = Date.now() / 1000 - 60 * 86_400;
  for (const file of [task.copy, record]) fs.utimesSync(file, longAgo, longAgo);
  return { home, task, record };
}

test('the copy of a dormant task is scanned, and only a recent task is listened to', () => {
  const { home, task } = homeWithDormantTask();
  const recent = home.task('Today', OLD);
  const layout = new Layout([{ kind: 'cowork', path: path.dirname(path.dirname(home.account)) }], process.platform);
  const { files, folders } = atOnce(survey(new Listings(layout), null));
  expect([task, recent].map(({ copy }) => files.has(copy))).toEqual([true, true]);
  expect([task, recent].map(({ copy }) => folders.has(path.dirname(copy)))).toEqual([false, true]);
});

test('a dormant task is listened to again once its record changes', async () => {
  const { home, task, record } = homeWithDormantTask();
  const watching = await Watching.start(home);
  home.write(record, home.read(record));
  const first = await watching.save(task.copy, text(facts('first', 5)));
  expect(await watching.save(task.copy, text(facts('second', 5)))).toBeGreaterThan(first);
});

test('a dormant copy that changed unheard is read before the shared file is judged', async () => {
  const { home, task } = homeWithDormantTask();
  const watching = await Watching.start(home);
  const unheard = text(facts('old', 5), facts('only in the task', 2));
  home.write(task.copy, unheard);
  await watching.save(home.shared, text(facts('old', 5), facts('lesson', 2)));
  expect(await watching.stored(task.copy, unheard)).toBeGreaterThan(0);
  home.write(home.shared, unheard);
  expect((await watching.incident({ state: 'open' })).suspects).toMatchObject([{ session: task.id }]);
});
