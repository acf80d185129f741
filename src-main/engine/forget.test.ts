import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { text } from '../testing/home.ts';
import { madeUpToken } from '../testing/prose.ts';
import { newHome, scan } from '../testing/watching.ts';
import { withEngine } from './one-shot.ts';

const ask = (home, name, input = {}) => withEngine(home.machine(), (_, { api }) => api[name](input));
const holders = (home, wanted) =>
  fs.readdirSync(home.data).filter((name) => fs.readFileSync(path.join(home.data, name)).includes(wanted));

async function importing() {
  const home = newHome();
  const file = path.join(home.project('shop').folder, 'CLAUDE.md');
  home.write(file, text('See @docs/private-matter.md', '@diary.md', '@later.md'));
  home.write(path.join(path.dirname(file), 'diary.md'), text('First entry'));
  await scan(home);
  expect(holders(home, 'private-matter')).not.toEqual([]);
  return { home, file };
}

test('a forgotten file leaves no name of an import behind', async () => {
  const { home, file } = await importing();
  const { id } = (await ask(home, 'files', { filter: {} })).find((each) => each.path === file);
  expect(await ask(home, 'forgetPreview', { subject: { what: 'file', file: id } })).toMatchObject({ versions: 1 });
  await ask(home, 'forgetFile', { file: id });
  await scan(home);
  expect(holders(home, 'private-matter')).toEqual([]);
});

test('a forgotten import leaves the whole data folder, and the other imports stay watched', async () => {
  const { home, file } = await importing();
  fs.appendFileSync(path.join(home.data, 'stillkept.log'), 'cannot read docs/private-matter.md\n');
  fs.copyFileSync(path.join(home.data, 'history.db'), path.join(home.data, 'history.db.before-upgrade'));
  await ask(home, 'forgetText', { text: '@docs/private-matter.md' });
  await ask(home, 'forgetText', { text: 'private-matter' });
  await ask(home, 'forgetText', { text: '@diary.md' });
  expect(holders(home, 'private-matter')).toEqual([]);
  for (const name of ['diary.md', 'later.md']) home.write(path.join(path.dirname(file), name), text('Second entry'));
  expect(await ask(home, 'search', { text: 'Second entry', limit: 9 })).toHaveLength(2);
});

test('after a forget, a note is shown and copied as it really is, and is not stored again', async () => {
  const home = newHome();
  const { index } = home.project('shop');
  home.write(index, text('- The code is 4471-Zebra', `- Deploy with ${madeUpToken()}`, '- Ship on Tuesdays'));
  await ask(home, 'forgetText', { text: '4471-Zebra' });
  expect((await ask(home, 'note', { file: 1 })).body).toContain('4471-Zebra');
  expect(await ask(home, 'textToCopy', { file: 1 })).toEqual({
    text: text('- The code is 4471-Zebra', '- Ship on Tuesdays'),
    linesWithKeys: 1,
  });
  expect(await ask(home, 'textToCopy', { file: 1, passages: [0] })).toMatchObject({ text: '- The code is 4471-Zebra' });
  await expect(ask(home, 'textToCopy', { file: 1, passages: [1] })).rejects.toThrow('Nothing was copied');
  expect(holders(home, '4471-Zebra')).toEqual([]);
});
