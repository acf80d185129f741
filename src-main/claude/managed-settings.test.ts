// The expectations are what Claude Code 2.1.358 loaded from such folders.
import path from 'node:path';
import { expect, test } from 'vitest';
import { newHome } from '../testing/watching.ts';
import { loadsFor } from './loading/loads.ts';

function loadWith(dropIns) {
  const home = newHome();
  const { folder } = home.project('shop');
  const managedFolder = path.join(home.root, 'managed');
  for (const name of ['a', 'b', 'c']) home.write(path.join(folder, '.claude/rules', `${name}.md`), `Rule ${name}.\n`);
  home.write(
    path.join(managedFolder, 'managed-settings.json'),
    JSON.stringify({ claudeMd: 'Base.', claudeMdExcludes: ['**/a.md'] }),
  );
  for (const [name, values] of Object.entries(dropIns))
    home.write(path.join(managedFolder, 'managed-settings.d', name), JSON.stringify(values));
  return loadsFor(home.machine(), folder, { managedFolder }).files.map((file) => path.basename(file.path));
}

const WITHOUT_B = { claudeMdExcludes: ['**/b.md'] };

test.each([
  ['lists add up', { '10.json': WITHOUT_B }, ['managed-settings.json', 'c.md']],
  [
    'the last name wins',
    { '9.json': { claudeMd: 'Nine.' }, '10.json': { claudeMd: 'Ten.' } },
    ['9.json', 'b.md', 'c.md'],
  ],
  ['capitals come first', { 'Z.json': { claudeMd: 'Z.' }, 'a.json': { claudeMd: 'A.' } }, ['a.json', 'b.md', 'c.md']],
  ['an empty text wins too', { '10.json': { claudeMd: '' } }, ['b.md', 'c.md']],
  [
    'a wrong value costs only its own key',
    { '10.json': { claudeMd: 'Ten.', autoMemoryEnabled: 'no' } },
    ['10.json', 'b.md', 'c.md'],
  ],
  [
    'hidden files, other endings and subfolders are passed over',
    { '.x.json': WITHOUT_B, 'x.JSON': WITHOUT_B, 'x.txt': WITHOUT_B, 'sub.json/x.json': WITHOUT_B },
    ['managed-settings.json', 'b.md', 'c.md'],
  ],
])('in managed-settings.d, %s', (_, dropIns, loaded) => {
  expect(loadWith(dropIns)).toEqual(loaded);
});
