import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { zstdDecompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { FORGOTTEN_WARNING } from '../../../src-shared/domain/storage.ts';
import { withEngine } from '../../engine/one-shot.ts';
import { text } from '../../testing/home.ts';
import { facts, madeUpToken } from '../../testing/prose.ts';
import { newHome, scan, Watching } from '../../testing/watching.ts';
import { Eraser } from './eraser.ts';

const SECRET = 'Hunter-Zebra-4471';
const ask = (home, name, input = {}) => withEngine(home.machine(), (_, { api }) => api[name](input));

/** The files of the data folder, and the decompressed blobs, that hold the text in any case. */
function traces(home, wanted) {
  const files = fs.readdirSync(home.data).map((name) => [name, fs.readFileSync(path.join(home.data, name))]);
  const db = new DatabaseSync(path.join(home.data, 'history.db'));
  const blobs = db.prepare('SELECT zstd FROM blobs').all();
  db.exec("INSERT INTO line_index (line_index, rank) VALUES ('integrity-check', 1)");
  db.close();
  return [...files, ...blobs.map(({ zstd }) => ['blob', zstdDecompressSync(zstd)])]
    .filter(([, bytes]) => bytes.toString('latin1').replaceAll('\0', '').toLowerCase().includes(wanted.toLowerCase()))
    .map(([name]) => name);
}

async function wipedAndRecovered(lines) {
  const home = newHome();
  const { index } = home.project('shop');
  for (const content of [text(facts('old', 8)), text(facts('old', 8), lines), '']) {
    home.write(index, content);
    await scan(home);
  }
  const [{ id: incident }] = await scan(home);
  const { operation } = await ask(home, 'repair', { repair: { kind: 'recover', incident } });
  await ask(home, 'search', { text: 'old', limit: 1 });
  return { home, index, incident, operation };
}

test.each([
  ['UTF-8', (each) => Buffer.from(each)],
  ['CRLF', (each) => Buffer.from(each.replaceAll('\n', '\r\n'))],
  ['capitals', (each) => Buffer.from(each.replace('Zoë', 'ZOë'))],
  ['Latin-1', (each) => Buffer.from(each, 'latin1')],
  ['UTF-16LE', (each) => Buffer.from(each, 'utf16le')],
  ['UTF-16BE', (each) => Buffer.from(each, 'utf16le').swap16()],
  ['JSON', (each) => Buffer.from(JSON.stringify(each))],
  ['ASCII JSON', (each) => Buffer.from(JSON.stringify(each).replace('ë', '\\u00EB'))],
])('a text is erased from %s, and the bytes around it stay', (_, save) => {
  const eraser = new Eraser(['Zoë said "a\\b"\nand left']);
  expect(eraser.fromBytes(save('é\nZoë said "a\\b"\nand left é\n'))).toEqual(save('é\n[forgotten] é\n'));
  expect(eraser.fromBytes(save('Zoë said nothing'))).toBeNull();
});

test('a text goes from every byte of the data folder, and the rest of the history stays', async () => {
  const { home, index, incident, operation } = await wipedAndRecovered([`- The staging password is ${SECRET}`]);
  const aside = path.join(home.data, 'history.damaged-2026.db');
  fs.writeFileSync(aside, 'damaged');
  expect(traces(home, SECRET)).toContain('history.db');

  const forgotten = await ask(home, 'forgetText', { text: SECRET });
  expect(forgotten).toMatchObject({ versions: 2, liveFiles: [index], setAside: [aside] });
  const versions = await ask(home, 'versions', { file: 1, limit: 10 });
  expect(versions.map((version) => version.redacted)).toEqual([true, false, true, false]);
  expect(await ask(home, 'search', { text: 'staging', limit: 9 })).toMatchObject([
    { line: '- The staging password is [forgotten]' },
  ]);
  expect((await ask(home, 'incident', { incident })).files[0].lostLines).toContain(
    '- The staging password is [forgotten]',
  );
  expect(await ask(home, 'verify')).toMatchObject({ ok: true });
  const preview = await ask(home, 'preview', { repair: { kind: 'restore', version: 2 } });
  expect(preview).toMatchObject({ askFirst: true, warnings: [FORGOTTEN_WARNING] });
  await expect(ask(home, 'undo', { operation })).rejects.toThrow('forgotten');
  expect([traces(home, SECRET), home.read(index).includes(SECRET)]).toEqual([[], true]);
});

test('no line of a longer text stays in a gist, an incident or the index', async () => {
  const lines = ['Quokka ledger opens with 7731', 'Wombat ledger opens with 9902'];
  const { home } = await wipedAndRecovered(lines);
  await ask(home, 'forgetText', { text: lines.join('\r\n') });
  expect([traces(home, 'quokka'), traces(home, 'wombat')]).toEqual([[], []]);
});

test('a file is forgotten until it next changes', async () => {
  const { home, index, operation } = await wipedAndRecovered([SECRET]);
  expect(await ask(home, 'forgetFile', { file: 1 })).toMatchObject({ versions: 4, liveFiles: [index] });
  expect([await ask(home, 'files', { filter: {} }), await ask(home, 'incidents', { closed: true })]).toEqual([[], []]);
  await expect(ask(home, 'undo', { operation })).rejects.toThrow('forgotten');
  expect(traces(home, SECRET)).toEqual([]);
  home.write(index, 'Anew.\n');
  expect(await ask(home, 'files', { filter: {} })).toMatchObject([{ path: index }]);
});

test('it works beside a watcher, which goes on', async () => {
  const home = newHome();
  const { index } = home.project('shop');
  home.write(index, text(facts('old', 8), SECRET));
  const watching = await Watching.start(home);
  await watching.api.search({ text: SECRET, limit: 1 });
  await ask(home, 'forgetText', { text: SECRET });
  await watching.save(index, text(facts('old', 9)));
  expect(await watching.api.search({ text: SECRET, limit: 1 })).toEqual([]);
  await watching.live.stop();
  expect(traces(home, SECRET)).toEqual([]);
});

test.each(['', ' \n', 'abc', 'forgot'])('%j is refused', async (each) => {
  await expect(ask(newHome(), 'forgetText', { text: each })).rejects.toThrow(/No text|too short/);
});

test('a new key raises one notice that holds no key, and “Remove and forget” takes only that key', async () => {
  const home = newHome();
  const { index } = home.project('shop');
  const key = madeUpToken();
  const old = `${key.slice(0, 4)}${'a1B2'.repeat(9)}`;
  const write = (...lines) => (home.write(index, text(facts('old', 8), `- First ${old}`, lines)), scan(home));
  expect(await write()).toEqual([]);
  const [notice] = await write(`- Deploy with ${key}`);
  expect(notice).toMatchObject({ kind: 'secret', level: 'notice' });
  expect(JSON.stringify(notice)).not.toContain(key);
  expect(await write(`- Deploy with ${key} today`)).toMatchObject([{ id: notice.id }]);

  expect(await ask(home, 'removeAndForget', { incident: notice.id })).toMatchObject({ versions: 2, liveFiles: [] });
  expect(home.read(index)).toBe(text(facts('old', 8), `- First ${old}`, '- Deploy with <key removed> today'));
  expect([await scan(home), traces(home, key)]).toEqual([[], []]);
});

test('a key notice resolves when the key goes, and is apart from a loss in the same write', async () => {
  const home = newHome();
  const { index } = home.project('shop');
  const write = (...lines) => (home.write(index, text(...lines)), scan(home));
  await write(facts('old', 12));
  expect((await write(madeUpToken())).map(({ kind }) => kind)).toEqual(['wiped', 'secret']);
  expect(await write(facts('old', 12))).toEqual([]);
});
