import { expect, test } from 'vitest';
import { withEngine } from '../../engine/one-shot.ts';
import { text } from '../../testing/home.ts';
import { facts } from '../../testing/prose.ts';
import { newHome, scan } from '../../testing/watching.ts';

async function searchAfter(versions, queries) {
  const home = newHome();
  const { index } = home.project('shop');
  for (const content of versions) {
    home.write(index, content);
    await scan(home);
  }
  return withEngine(home.machine(), ({ history }) => {
    history.search.catchUp();
    return queries.map((query) => history.search.find(query));
  });
}

test('any case, any script, any substring, and nothing in a query is syntax', async () => {
  const lines = ['Hauptstraße in ZÜRICH', '請求書は月末', 'ΟΔΟΣ İstanbul', '100% "a_b" OR (c*'];
  const queries = ['STRASSE', 'zu\u0308r', '月末', 'οδος ist', '% "a_b" or (', '%', 'a%b', 'NOT'];
  const results = await searchAfter([text(lines)], queries);
  expect(results.map((hits) => hits.map((hit) => lines.indexOf(hit.line)))).toEqual([
    [0],
    [0],
    [1],
    [2],
    [3],
    [3],
    [],
    [],
  ]);
});

test('a line is found once, with when it arrived and when it left', async () => {
  const [gone, back] = await searchAfter(
    [text('a', 'back'), text('a', 'gone'), text('gone', 'b'), text('back')],
    ['gone', 'back'],
  );
  expect(gone).toMatchObject([{ version: 3, current: false, arrived: { version: 2 }, left: { version: 4 } }]);
  expect(back).toMatchObject([{ version: 4, current: true, arrived: { version: 1 }, left: null }]);
});

test('a file too large for the index is searched all the same', async () => {
  const [hits] = await searchAfter([text(facts('filler', 12_000), '- The Needle')], ['needle']);
  expect(hits).toMatchObject([{ line: '- The Needle', current: true }]);
});

test('one or two characters are found wherever they stand in a line', async () => {
  const results = await searchAfter(
    [text('月末に払う', 'その月末に', '請求書は月末', '月末', '末', '月の末')],
    ['月末', '末', '末\n'],
  );
  expect(results.map((hits) => hits.length)).toEqual([4, 6, 0]);
});

test('versions that are put into the past, in any order, are found there and leave the present alone', async () => {
  const home = newHome();
  home.write(home.project('shop').index, text('kept line', 'new line'));
  const hits = await withEngine(home.machine(), ({ history }) => {
    const rebuilt = { fileId: 1, source: 'transcript', exact: false, byClaude: true };
    history.search.catchUp();
    history.addToPast({ ...rebuilt, at: 2000, bytes: Buffer.from(text('kept line', 'old line')) });
    history.addToPast({ ...rebuilt, at: 1000, bytes: Buffer.from(text('old line')) });
    history.search.catchUp();
    return ['old', 'kept', 'new'].flatMap((query) => history.search.find(query));
  });
  expect(hits).toMatchObject([
    { current: false, version: 2, arrived: { version: 3 }, left: { version: 1 } },
    { current: true, version: 1, arrived: { version: 2 } },
    { current: true, version: 1, arrived: { version: 1 } },
  ]);
});
