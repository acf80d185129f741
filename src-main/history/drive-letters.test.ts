import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { zstdDecompressSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { inSlices } from '../system/slices.ts';
import { newHome } from '../testing/watching.ts';
import { History } from './history.ts';
import { setAsideIfDamaged } from './set-aside.ts';

const RELEASED_FILE = zstdDecompressSync(fs.readFileSync(path.join(import.meta.dirname, 'fixtures/format-1.db.zst')));
const FIRST = 'C:\\shop\\1.md';

/** The released history on drive `c:`, in which the first file, of versions 1, 3 and 4, is then found under `C:` too. */
function historyWithTwins() {
  const home = newHome();
  const file = path.join(home.data, 'history.db');
  home.write(file, RELEASED_FILE);
  using db = new DatabaseSync(file);
  db.exec(String.raw`
    DELETE FROM projects;
    INSERT INTO projects VALUES (1, 'c:\shop', 'shop', 'code', 'c:\shop'), (2, 'C:\shop', 'shop', 'code', 'C:\shop');
    UPDATE files SET path = 'c:\shop\' || id || '.md', real_path = 'c:\shop\' || id || '.md', project_id = 1;
    INSERT INTO files (id, path, real_path, store, name, project_id, latest_id, sha256, guarded)
      SELECT 9, '${FIRST}', '${FIRST}', store, name, 2, 7, (SELECT sha256 FROM versions WHERE id = 3), 1
      FROM files WHERE id = 1;
    INSERT INTO versions (id, file_id, sha256, at, changed_at, modified_at, fingerprint, added, removed, gist, verdict, by_claude)
      SELECT 7, 9, sha256, at + 100000, at, at, fingerprint, 0, 0, '', 'first', 0 FROM versions WHERE id = 3;
    INSERT INTO losses SELECT incident_id, 9, kind, 7, 7, lost, lost_count, returned, at, 'c:\shop', NULL FROM losses LIMIT 1;
    UPDATE steps SET path = 'c:\shop\1.md', real_path = 'c:\shop\1.md', made_folder = 'c:\shop';
    DELETE FROM memos WHERE topic <> 'search';
    INSERT INTO memos VALUES ('folders', 'c:\shop', '{"root":"c:\\shop"}'), ('folders', 'C:\shop', '{"root":"C:\\shop"}'),
      ('folders', 'd:\blog', '{"root":"d:\\blog"}'), ('links', '9', 'true')`);
  return { folder: home.data, file };
}

function damage({ folder, file }) {
  fs.writeFileSync(file, 'spoilt! '.repeat(40), { flag: 'r+' });
  setAsideIfDamaged(folder, 0, { closely: false });
}

test.each([
  ['upgraded', () => undefined],
  ['salvaged', damage],
])('what was stored under c: and C: becomes one when it is %s', async (_, prepare) => {
  const twins = historyWithTwins();
  prepare(twins);
  const history = new History(twins.folder);
  onTestFinished(() => history.close());
  const { files, versions, incidents, operations, memos, search } = history;

  expect(history.isReadOnly).toBe(false);
  expect(files.all().map((file) => file.path)).toEqual([FIRST, 'C:\\shop\\2.md']);
  expect(files.at(FIRST)).toMatchObject({
    id: 1,
    realPath: FIRST,
    latest: 7,
    sha256: versions.get(3).sha256,
    guarded: true,
  });
  expect(versions.page({ file: 1 })[0].id).toBe(7);
  expect(versions.page(null).map(({ id }) => id)).toEqual([7, 6, 5, 4, 3, 2, 1]);
  expect(files.projects()).toMatchObject([{ id: 1, folder: 'C:\\shop' }]);
  expect(files.projectKeys()).toMatchObject([{ key: 'C:\\shop' }]);
  expect(incidents.lossBy(incidents.causedBy(7).id, 7).fileId).toBe(1);
  expect(operations.steps(1)).toMatchObject([{ path: FIRST, realPath: FIRST, madeFolder: 'C:\\shop' }]);
  expect([...memos.open('folders').all]).toEqual([
    ['C:\\shop', { root: 'C:\\shop' }],
    ['D:\\blog', { root: 'D:\\blog' }],
  ]);
  expect([...memos.open('links').all]).toEqual([['1', true]]);
  search.catchUp();
  expect(search.find('grüße')).toMatchObject([{ version: 2 }]);
  expect(await inSlices(history.verify(), 100)).toMatchObject({ ok: true, checked: 6 });
});
