import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { LARGEST_FILE, sha256 } from '../../../system/files.ts';
import { newHome, scan } from '../../../testing/watching.ts';
import { computerFolder } from '../../backup/manifest.ts';
import { withEngine } from '../../one-shot.ts';
import { openForeign } from './open.ts';

const fixture = (name) => fs.readFileSync(path.join(import.meta.dirname, '../../../history/fixtures', name));
const AUTHOR = { session: 'abc', title: 'Fix "the" [cart], {now} \\', certainty: 'known' };

async function open(folder, computer) {
  const histories = await openForeign(folder, { machine: newHome().machine(), computer });
  onTestFinished(() => histories.forEach((history) => history.close()));
  return histories;
}

function textsOf(history) {
  const textOf = ({ sha256: hash }) => hash && Buffer.from(history.bytesOf(hash)).toString();
  return history.files.flatMap((file) => Array.from(file.versions(), textOf));
}

function factsOf({ files }) {
  return files.map((file) => ({ ...file, versions: [...file.versions()] }));
}

function fingerprintOf(folder) {
  const hashOf = (file) => fs.statSync(file).isFile() && sha256(fs.readFileSync(file));
  return fs.readdirSync(folder, { recursive: true }).map((name) => [name, hashOf(path.join(folder, name))]);
}

function change(folder, sql, ...values) {
  using db = new DatabaseSync(path.join(folder, 'history.db'));
  if (values.length > 0) db.prepare(sql).run(...values);
  else db.exec(sql);
}

function changeJson(file, edit) {
  const json = JSON.parse(fs.readFileSync(file, 'utf8'));
  edit(json);
  fs.writeFileSync(file, JSON.stringify(json, null, 2));
}

async function oldComputer() {
  const home = newHome();
  const shop = home.project('shop');
  for (const content of ['one\n', 'one\ntwo\n']) {
    home.write(shop.index, content);
    await scan(home);
  }
  change(home.data, 'UPDATE versions SET author = ? WHERE id = 2', JSON.stringify({ ...AUTHOR, resume: 'echo hi' }));
  const exported = path.join(home.root, 'exported');
  await withEngine(home.machine(), (_, { api }) => api.exportTo({ folder: exported }));
  return { home, shop, exported };
}

/** Each flaw is made in a copy of its own. */
async function expectRefusals(original, flaws) {
  for (const [cause, spoil] of flaws) {
    const copy = path.join(newHome().root, 'copy');
    fs.cpSync(original, copy, { recursive: true });
    spoil(copy);
    const message = await open(copy).then(String, (error) => error.message);
    for (const part of [copy, cause, 'Nothing was changed.']) expect(message).toContain(part);
  }
}

test('a data folder and its export give the same history, without the command that resumes a session', async () => {
  const { home, shop, exported } = await oldComputer();
  const before = fingerprintOf(home.root);
  const [[data], [fromExport]] = [await open(home.data), await open(exported)];
  expect(textsOf(data)).toEqual(['one\n', 'one\ntwo\n']);
  expect(textsOf(fromExport)).toEqual(textsOf(data));
  expect(factsOf(fromExport)).toEqual(factsOf(data));
  expect(data.files[0].head.author).toEqual(AUTHOR);
  expect(fromExport.computer.id).toBe(data.computer.id);
  for (const { places } of [data, fromExport]) expect(places.projects).toMatchObject([{ folder: shop.folder }]);
  data.close();
  expect(fingerprintOf(home.root)).toEqual(before);
});

test('the first release’s data folder opens whole', async () => {
  const home = newHome();
  home.write(path.join(home.data, 'history.db'), zstdDecompressSync(fixture('format-1.db.zst')));
  const [history] = await open(home.data);
  const found = factsOf(history).flatMap(({ versions }) => versions.map(({ at, sha256: hash }) => `${at} ${hash}`));
  const logged = JSON.parse(fixture('format-1.log.json')).map(({ at, sha256: hash }) => `${Date.parse(at)} ${hash}`);
  expect(found).toEqual(expect.arrayContaining(logged));
});

test('a data folder that was copied while running gives what is in its log, and stays as it is', async () => {
  const { home } = await oldComputer();
  using running = new DatabaseSync(path.join(home.data, 'history.db'));
  running.exec('UPDATE versions SET redacted = 1');
  const copies = [
    [true, () => {}],
    [true, (file) => fs.rmSync(`${file}-shm`)],
    [true, (file) => fs.truncateSync(`${file}-shm`, 1)],
    [false, (file) => [fs.rmSync(`${file}-shm`), fs.truncateSync(`${file}-wal`, 100)]],
  ];
  for (const [isInLog, alter] of copies) {
    const copy = path.join(newHome().root, process.platform === 'win32' ? 'copy #1' : 'copy #1?');
    fs.cpSync(home.data, copy, { recursive: true });
    alter(path.join(copy, 'history.db'));
    const before = fingerprintOf(copy);
    const [history] = await open(copy);
    expect(history.files[0].head.redacted).toBe(isInLog);
    history.close();
    expect(fingerprintOf(copy)).toEqual(before);
  }
});

test('a flawed data folder is refused by name', async () => {
  const { home } = await oldComputer();
  const sql = (text) => (copy) => change(copy, text);
  const cutTo = (size) => (copy) => fs.truncateSync(path.join(copy, 'history.db'), size);
  const tooLarge = Buffer.alloc(LARGEST_FILE + 1);
  const withTooLarge = (copy) => {
    change(copy, 'INSERT INTO blobs VALUES (?, 1, ?)', sha256(tooLarge), zstdCompressSync(tooLarge));
    change(copy, 'UPDATE versions SET sha256 = ?', sha256(tooLarge));
  };
  await expectRefusals(home.data, [
    ['newer Stillkept', sql('PRAGMA user_version = 99')],
    ['is empty', cutTo(0)],
    ['cut short', cutTo(40_000)],
    ['does not match its hash', sql('UPDATE blobs SET zstd = (SELECT zstd FROM blobs LIMIT 1)')],
    ['does not match its hash', withTooLarge],
    ['no valid “at”', sql('UPDATE versions SET at = -5')],
    ['no valid “author”', sql(`UPDATE versions SET author = '{"session":7}'`)],
    ['belongs to no file', sql('DELETE FROM files')],
    ['is missing', sql('DELETE FROM versions WHERE id = 2')],
    ['not a plain table', sql('ALTER TABLE files RENAME TO old; CREATE VIEW files AS SELECT * FROM old')],
    ['not a plain table', sql('ALTER TABLE files ADD COLUMN computed AS (1)')],
  ]);
});

test('a flawed export is refused by name, and cannot lead outside itself', async () => {
  const { home, exported } = await oldComputer();
  const outside = path.join(home.root, 'outside.md');
  home.write(outside, 'one\n');
  const manifest = (copy) => path.join(copy, 'manifest.json');
  const edit = (how) => (copy) => changeJson(manifest(copy), how);
  const naming = (file) => edit(({ versions }) => (versions[0].file = file));
  const making = (file, make) => (copy) => [naming(file)(copy), make(path.join(copy, file.split('/')[0]))];
  const onUnix = [
    ['is a link', making('link', (at) => fs.symlinkSync(outside, at))],
    ['not a regular file', making('pipe', (at) => execFileSync('mkfifo', [at]))],
  ];
  await expectRefusals(exported, [
    ['newer Stillkept', edit((json) => Object.assign(json, { format: 2, versions: [7] }))],
    ['not finished', (copy) => fs.renameSync(manifest(copy), path.join(copy, 'manifest.unfinished'))],
    ['cut short', (copy) => fs.truncateSync(manifest(copy), fs.statSync(manifest(copy)).size - 4)],
    ['is missing', naming('gone.md')],
    ['does not match its hash', edit(({ versions }) => (versions[0].file = versions[1].file))],
    ['no valid “at”', edit(({ versions }) => (versions[0].at = 'yesterday'))],
    ['leads outside', naming('../outside.md')],
    ['leads outside', naming(outside)],
    ['leads outside', making('up/outside.md', (at) => fs.symlinkSync(home.root, at, 'junction'))],
    ...(process.platform === 'win32' ? [] : onUnix),
  ]);
});

test('what an export marks as damaged is skipped and said', async () => {
  const { shop, exported } = await oldComputer();
  changeJson(path.join(exported, 'manifest.json'), ({ versions }) => {
    Object.assign(versions[1], { damaged: true, file: null });
  });
  const [history] = await open(exported);
  expect(textsOf(history)).toEqual(['one\n']);
  expect(history.files[0].head.sha256).toBe(sha256(Buffer.from('one\n')));
  expect(history.skipped).toEqual([{ path: shop.index, reason: expect.stringContaining('damaged') }]);
});

test('a folder that is no source is refused, and so is this computer’s own', async () => {
  const { home, shop } = await oldComputer();
  const link = path.join(home.root, 'link');
  fs.symlinkSync(home.data, link, 'junction');
  const given = (folder) => openForeign(folder, { machine: home.machine() });
  await expect(given(link)).rejects.toThrow('own data folder');
  await expect(given(shop.folder)).rejects.toThrow(`${shop.folder}, because it holds no Stillkept backup`);
  await expect(given(shop.index)).rejects.toThrow('not a folder');
  await expect(given(path.join(home.root, 'absent'))).rejects.toThrow('no such folder');
});

async function backUp(drive) {
  const { home } = await oldComputer();
  await withEngine(home.machine(), (_, { api }) => api.backUpTo({ folder: drive }));
  const [copied] = await open(home.data);
  const folder = computerFolder(drive, copied.computer.id);
  const { computer, history } = JSON.parse(home.read(path.join(folder, 'backup.json')));
  return { ...computer, folder, file: history.file };
}

test('a flawed backup is refused by name', async () => {
  const { folder, file: name } = await backUp(newHome().root);
  const edit = (how) => (copy) => changeJson(path.join(copy, 'backup.json'), how);
  const snapshot = (how) => (copy) => how(path.join(copy, name), copy);
  await expectRefusals(folder, [
    ['newer Stillkept', edit((json) => Object.assign(json, { format: 2, history: null }))],
    ['newer Stillkept', edit((json) => (json.historyFormat = 99))],
    ['no valid “history”', edit(({ history }) => (history.file = '../history.db'))],
    ['backup.json” does not match its checksum', edit(({ places }) => (places.home += 'x'))],
    ['cannot be read', (copy) => fs.truncateSync(path.join(copy, 'backup.json'), 20)],
    ['is missing', snapshot((file) => fs.rmSync(file))],
    ['only in the cloud', snapshot((file, copy) => fs.renameSync(file, path.join(copy, `.${name}.icloud`)))],
    ['cut short', snapshot((file) => fs.truncateSync(file, 20_000))],
    ['checksum', snapshot((file) => fs.writeFileSync(file, fs.readFileSync(file).fill(7, 30_000, 30_001)))],
  ]);
});

test('a shared folder gives each computer, and a damaged one does not keep the other from being taken', async () => {
  const drive = newHome().root;
  const [desktop, laptop] = [await backUp(drive), await backUp(drive)];
  const idsIn = async (...given) => (await open(...given)).map(({ computer }) => computer.id);
  expect(await idsIn(drive)).toEqual([desktop.id, laptop.id]);
  expect(await idsIn(path.dirname(laptop.folder))).toEqual([desktop.id, laptop.id]);

  fs.truncateSync(path.join(desktop.folder, desktop.file), 100);
  await expect(open(drive)).rejects.toThrow(`backup of “${desktop.name}” in ${desktop.folder}, because`);
  await expect(open(drive)).rejects.toThrow(`alone, import ${laptop.folder}`);
  expect(await idsIn(drive, laptop.id)).toEqual([laptop.id]);
  expect(textsOf((await open(laptop.folder))[0])).toEqual(['one\n', 'one\ntwo\n']);
  await expect(open(drive, 'tablet')).rejects.toThrow('no backup of the computer “tablet”');
});

test('a version that was damaged before the backup is skipped and said, and costs no other', async () => {
  const { home, shop } = await oldComputer();
  const drive = newHome().root;
  const spoilt = [zstdCompressSync('rot'), sha256(Buffer.from('one\ntwo\n'))];
  change(home.data, 'UPDATE blobs SET zstd = ? WHERE sha256 = ?', ...spoilt);
  fs.rmSync(shop.index);
  await withEngine(home.machine(), (_, { api }) => api.backUpTo({ folder: drive }));
  const [history] = await open(drive);
  expect(textsOf(history)).toEqual(['one\n', null]);
  expect(history.skipped).toEqual([{ path: shop.index, reason: expect.stringContaining('already damaged') }]);
});

test('a first backup that was killed does not keep another computer’s from being taken', async () => {
  const drive = newHome().root;
  const killed = computerFolder(drive, 'killed');
  fs.mkdirSync(killed, { recursive: true });
  fs.writeFileSync(path.join(killed, 'history-0123456789abcdef.db.tmp'), 'half');
  await expect(open(drive)).rejects.toThrow('no finished backup');
  const { id } = await backUp(drive);
  expect(await open(drive)).toMatchObject([{ computer: { id } }]);
});
