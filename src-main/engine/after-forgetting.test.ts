import path from 'node:path';
import { expect, test } from 'vitest';
import { text } from '../testing/home.ts';
import { facts } from '../testing/prose.ts';
import { newHome, scan } from '../testing/watching.ts';
import { withEngine } from './one-shot.ts';

const ask = (home, name, input = {}) => withEngine(home.machine(), (_, { api }) => api[name](input));
const CLIENT = 'Hartwell Brothers Cold Storage and Shipping of Leith';
const LINES = Array.from({ length: 12 }, (_, i) => `- ${i + 1}: ${CLIENT}`);

test('the next edit of a file is no loss of the lines with the marker', async () => {
  const home = newHome();
  const { index } = home.project('shop');
  home.write(index, text(LINES));
  await ask(home, 'forgetText', { text: CLIENT });
  home.write(index, text(LINES, '- One more'));
  expect(await scan(home)).toEqual([]);
});

test('a task that holds the same text as the shared file has no line of its own', async () => {
  const home = newHome();
  home.write(home.shared, text(facts('old', 3), LINES));
  home.task('Price list', text(facts('old', 3), LINES));
  await ask(home, 'forgetText', { text: CLIENT });
  expect((await ask(home, 'tasks'))[0].groups).toMatchObject([{ current: true }]);
  home.write(home.shared, text(facts('old', 3), LINES, '- One more'));
  const [{ groups }] = await ask(home, 'tasks');
  expect(groups).toMatchObject([{ missing: ['- One more'], onlyHere: [], removed: [], stranded: [] }]);
});

test('sharing a note adds its real text', async () => {
  const home = newHome();
  const { index, folder } = home.project('shop');
  home.write(index, text(LINES));
  await ask(home, 'forgetText', { text: CLIENT });
  const [{ key }] = await ask(home, 'workFolders');
  await ask(home, 'repair', { repair: { kind: 'share', version: 1, folder: key } });
  expect(home.read(path.join(folder, 'CLAUDE.md'))).toBe(text(LINES));
});
