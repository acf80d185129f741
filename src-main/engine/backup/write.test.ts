import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { History } from '../../history/history.ts';
import { HISTORY_FILE } from '../../history/schema.ts';
import { Overtaken } from '../../history/snapshot.ts';
import { manifestIn, versionsIn } from '../../testing/backups.ts';
import { intercept, systemError } from '../../testing/calls.ts';
import type { Call } from '../../testing/calls.ts';
import { newHome, scan } from '../../testing/watching.ts';
import { backupsMadeAt } from './drive.ts';
import { computerFolder, MANIFEST_FILE } from './manifest.ts';
import { BackupRecord } from './record.ts';
import { writeBackup } from './write.ts';
import type { BackupJob } from './write.ts';

const DOOMED = path.join(import.meta.dirname, '../../testing/doomed-backup.ts');
const ignore = (): void => undefined;

/** The backup has one version. The history has two, and takes several steps to copy. */
async function behind() {
  const home = newHome();
  const { index } = home.project('shop');
  const folder = path.join(home.root, 'drive');
  const job: BackupJob = {
    history: path.join(home.data, HISTORY_FILE),
    folder,
    computer: { id: 'one', name: null },
    places: { platform: 'linux', home: home.path, configFolders: [], desktopRoots: [], projects: [] },
    now: Date.now(),
    lastBegun: Number.MAX_SAFE_INTEGER,
    keep: null,
  };
  fs.mkdirSync(folder);
  home.write(index, '- one\n');
  await scan(home);
  await writeBackup(job, ignore);
  home.write(index, '- one\n- two\n');
  await scan(home);
  const history = new History(home.data);
  onTestFinished(() => history.close());
  history.blobs.put(randomBytes(10e6));
  const own = computerFolder(folder, 'one');
  const saved = path.join(home.root, 'saved');
  fs.cpSync(own, saved, { recursive: true });
  const reset = (): void => {
    fs.rmSync(own, { recursive: true });
    fs.cpSync(saved, own, { recursive: true });
  };
  return { job, own, history, reset };
}

async function writeWith(job: BackupJob, before: (call: Call) => void): Promise<unknown> {
  const stop = intercept(before);
  return writeBackup(job, ignore).finally(stop);
}

test('a backup is whole after a kill at any step, and the next one tidies up', { timeout: 120_000 }, async () => {
  const { job, own, reset } = await behind();
  const found: number[] = [];
  for (let step = 1; ; step++) {
    reset();
    const { status, stderr } = spawnSync(process.execPath, [DOOMED, JSON.stringify(job), String(step)]);
    expect(String(stderr)).not.toContain('Error');
    if (status === 0) break;
    found.push(versionsIn(own));
    await writeBackup(job, ignore);
    expect(fs.readdirSync(own).toSorted()).toEqual([MANIFEST_FILE, manifestIn(own).history.file]);
  }
  expect(found.length).toBeGreaterThan(10);
  expect(new Set(found)).toEqual(new Set([1, 2]));
});

test.each(['ENOSPC', 'EIO'])('a backup is whole when every call fails with %s from any step on', async (code) => {
  const { job, own, reset } = await behind();
  let failures = 0;
  for (let step = 1; failures === step - 1; step++) {
    reset();
    let left = step;
    await writeWith(job, () => {
      if (--left <= 0) throw systemError(code);
    }).catch(() => failures++);
    expect(versionsIn(own)).toBeGreaterThan(0);
  }
  expect(failures).toBeGreaterThan(10);
});

test('a disk without modes or syncing takes a backup', async () => {
  const { job, own } = await behind();
  await writeWith(job, ({ name }) => {
    if (name === 'fsync' || name === 'fchmod') throw systemError('ENOTSUP');
  });
  expect(versionsIn(own)).toBe(2);
});

test('a computer finds its backup from another network', async () => {
  const { job, own } = await behind();
  await writeBackup({ ...job, computer: { id: 'one', name: 'Studio.local' } }, ignore);
  const madeAt = (host: string) => backupsMadeAt(job.folder, { host, home: job.places.home });
  expect([await madeAt('studio.lan'), await madeAt('laptop.local')]).toEqual([[own], []]);
});

test('the copy goes on beside a writer, and gives way to forgetting', async () => {
  const { job, own, history } = await behind();
  const record = new BackupRecord(history);
  await expect(writeBackup(job, () => record.noteErasure())).rejects.toThrow(Overtaken);
  expect(fs.readdirSync(own)).toHaveLength(2);
  const shares: number[] = [];
  await writeBackup(job, (share) => history.memos.write('test', 'steps', shares.push(share)));
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(versionsIn(own)).toBe(2);
});

test('a copy that the disk garbled does not replace the good one', async () => {
  const { job, own } = await behind();
  const garble = ({ name }: Call): void => {
    const copy = fs.readdirSync(own).find((each) => each.endsWith('.db.tmp'));
    if (name === 'fsync' && copy) fs.truncateSync(path.join(own, copy), 1e6);
  };
  await expect(writeWith(job, garble)).rejects.toThrow(/malformed|did not verify/);
  expect(versionsIn(own)).toBe(1);
});
