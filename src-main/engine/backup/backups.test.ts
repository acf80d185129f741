import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { describeForgotten } from '../../../src-shared/domain/storage.ts';
import { HISTORY_FILE } from '../../history/schema.ts';
import { manifestIn, versionsIn } from '../../testing/backups.ts';
import { newHome, Watching } from '../../testing/watching.ts';
import { withEngine } from '../one-shot.ts';
import type { Session } from '../one-shot.ts';
import { BACKUP_FOLDER, MANIFEST_FILE } from './manifest.ts';

const HOUR = 3_600_000;
const SECRET = 'swordfish99';

async function backedUp() {
  const home = newHome();
  const { index } = home.project('shop');
  const folder = path.join(home.root, 'drive');
  const clock = { ahead: 0 };
  const machine = home.machine(() => Date.now() + clock.ahead);
  const ask = <Result>(job: (api: Session['api']) => Result | Promise<Result>): Promise<Result> =>
    withEngine(machine, (_engine, { api }) => job(api));
  /** As a watcher that has just started would. */
  const look = (): Promise<void> => withEngine(machine, ({ backups }) => backups.runIfDue());
  const computers = (): string[] =>
    fs.readdirSync(path.join(folder, BACKUP_FOLDER)).map((id) => path.join(folder, BACKUP_FOLDER, id));
  home.write(index, `- the password is ${SECRET}\n`);
  await ask((api) => api.search({ text: SECRET, limit: 1 }));
  await ask((api) => api.backUpTo({ folder }));
  const [own = ''] = computers();
  const snapshot = (): string => path.join(own, manifestIn(own).history.file);
  const change = (line: string): void => fs.appendFileSync(index, `- ${line}\n`);
  const unplug = (): (() => void) => {
    fs.renameSync(folder, `${folder}-away`);
    fs.mkdirSync(folder);
    return () => {
      // It fails if anything was written to the bare mount point.
      fs.rmdirSync(folder);
      fs.renameSync(`${folder}-away`, folder);
    };
  };
  const holdsSecret = (): boolean =>
    fs.readdirSync(own).some((name) => fs.readFileSync(path.join(own, name)).includes(SECRET));
  return { home, folder, clock, own, ask, look, computers, snapshot, change, unplug, holdsSecret };
}

test('it is written at most hourly, only after a change, and again if it rots or is deleted', async () => {
  const { folder, clock, own, look, snapshot, change } = await backedUp();
  if (process.platform !== 'win32')
    for (const each of [own, snapshot()]) expect(fs.statSync(each).mode & 0o077).toBe(0);
  change('two');
  await look();
  expect(versionsIn(own)).toBe(1);
  clock.ahead = HOUR;
  await look();
  expect(versionsIn(own)).toBe(2);
  const second = snapshot();
  clock.ahead = 50 * HOUR;
  await look();
  expect(snapshot()).toBe(second);

  fs.writeFileSync(second, fs.readFileSync(second).fill(7, 20_000, 20_001));
  await look();
  expect(versionsIn(own)).toBe(2);
  const manifest = path.join(own, MANIFEST_FILE);
  fs.writeFileSync(manifest, fs.readFileSync(manifest, 'utf8').replace('"home": "', '"home": "x'));
  await look();
  expect(fs.readFileSync(manifest, 'utf8')).not.toContain('"home": "x');
  fs.rmSync(path.join(folder, BACKUP_FOLDER), { recursive: true });
  await look();
  expect(versionsIn(own)).toBe(2);
});

test('a week with changes and no backup is one notice, until there is a backup', async () => {
  const { clock, ask, look, change, unplug } = await backedUp();
  const open = () => ask((api) => api.incidents({}));
  let plugIn = unplug();
  clock.ahead = 8 * 24 * HOUR;
  await look();
  expect(await open()).toEqual([]);
  change('two');
  await look();
  expect(await open()).toMatchObject([{ kind: 'backup-overdue', level: 'notice' }]);
  expect(await ask((api) => api.status({}))).toMatchObject({ alerts: 0, problems: [] });
  plugIn();
  await look();
  expect(await open()).toEqual([]);

  plugIn = unplug();
  change('three');
  clock.ahead *= 2;
  const [second] = await open();
  await ask((api) => api.dismiss({ incident: second?.id ?? 0 }));
  await look();
  expect(await open()).toEqual([]);

  plugIn();
  await look();
  change('four');
  clock.ahead *= 2;
  expect(await open()).toHaveLength(1);
  await ask((api) => api.stopBackingUp({}));
  expect(await open()).toEqual([]);
});

test('forgetting reaches it with the first command after the drive is back', async () => {
  const { folder, ask, unplug, holdsSecret } = await backedUp();
  expect(holdsSecret()).toBe(true);
  const plugIn = unplug();
  const forgotten = await ask((api) => api.forgetText({ text: SECRET }));
  expect(describeForgotten(forgotten).remainders).toContainEqual({
    warning: expect.stringContaining('Still in the backup'),
    paths: [folder],
  });
  plugIn();
  expect((await ask((api) => api.status({}))).backup).toMatchObject({ holdsForgotten: false, failure: null });
  expect(holdsSecret()).toBe(false);
});

test('forgetting reaches a backup that is under way, and names a conflict copy, which stays', async () => {
  const { home, own, snapshot, change, holdsSecret } = await backedUp();
  const copy = snapshot().replace(/\.db$/, ' (conflicted copy).db');
  home.write(copy, 'a copy');
  home.write(path.join(own, '.DS_Store'), '');
  change('two');
  const { api } = await Watching.start(home);
  const [, forgotten] = await Promise.all([api.backUpNow({}), api.forgetText({ text: SECRET })]);
  expect(forgotten).toMatchObject({ backup: { isClean: true }, otherBackups: [copy] });
  expect(holdsSecret()).toBe(false);
  expect(fs.readdirSync(own)).toHaveLength(4);
});

test('a history that went back in time, a salvaged one and a fresh one leave the backup alone, and name it', async () => {
  const { home, folder, own, ask, computers, change } = await backedUp();
  const history = path.join(home.data, HISTORY_FILE);
  const early = fs.readFileSync(history);
  change('two');
  await ask((api) => api.backUpNow({}));
  const replacements = [
    () => fs.writeFileSync(history, early),
    () => fs.writeFileSync(history, fs.readFileSync(history).fill(0, 0, 16)),
    () => fs.rmSync(history),
  ];
  for (const [i, replace] of replacements.entries()) {
    replace();
    change(`line ${i}`);
    await ask((api) => api.backUpTo({ folder }));
    expect(computers()).toHaveLength(i + 2);
  }
  expect(versionsIn(own)).toBe(2);
  const { otherBackups } = await ask((api) => api.forgetText({ text: SECRET }));
  expect(otherBackups).toHaveLength(3);
  expect(otherBackups).toContain(own);
});

test('a history that has moved keeps its backup, and a copy gets its own', async () => {
  const { home, folder, ask, computers, holdsSecret } = await backedUp();
  const copy = path.join(home.root, 'copy');
  fs.cpSync(home.data, copy, { recursive: true });
  fs.rmSync(home.data, { recursive: true });
  fs.renameSync(copy, home.data);
  expect(await ask((api) => api.forgetText({ text: SECRET }))).toMatchObject({ otherBackups: [] });
  expect(holdsSecret()).toBe(false);
  expect(computers()).toHaveLength(1);

  const other = newHome();
  fs.cpSync(home.data, other.data, { recursive: true });
  await withEngine(other.machine(), (_engine, { api }) => api.backUpTo({ folder }));
  expect(computers()).toHaveLength(2);
});

test('asked again, it takes a new git remote, and makes no backup inside the backup', async () => {
  const { home, folder, own, ask } = await backedUp();
  const project = path.join(home.path, 'code', 'shop');
  home.git(project, 'init');
  home.git(project, 'remote', 'add', 'origin', 'https://example.invalid/shop.git');
  expect(await ask((api) => api.backUpTo({ folder: path.join(folder, BACKUP_FOLDER) }))).toMatchObject({ folder });
  expect(await ask((api) => api.backUpTo({ folder: own }))).toMatchObject({ folder });
  expect(manifestIn(own).places.projects.flatMap(({ remotes }) => remotes)).toEqual([expect.stringContaining('shop')]);
});

test('a folder that will not do is refused by name, and the chosen one stays', async () => {
  const { home, folder, ask } = await backedUp();
  const file = path.join(home.root, 'a.txt');
  home.write(file, 'a');
  for (const wrong of [path.join(home.claude, 'copies'), path.join(home.data, 'copies'), file]) {
    await expect(ask((api) => api.backUpTo({ folder: wrong }))).rejects.toThrow(`Cannot back up to ${wrong}, because`);
    expect(fs.existsSync(wrong)).toBe(wrong === file);
  }
  expect(await ask((api) => api.backupState({}))).toMatchObject({ folder, failure: null });
});
