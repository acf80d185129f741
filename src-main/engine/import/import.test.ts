import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'vite';
import { expect, test } from 'vitest';
import type { Api } from '../../../src-shared/api/methods.ts';
import { sha256 } from '../../system/files.ts';
import { text } from '../../testing/home.ts';
import type { Home, TestProject } from '../../testing/home.ts';
import { newHome, scan, Watching } from '../../testing/watching.ts';
import { runCommand } from '../one-shot.ts';

const FIRST = text('- Deploy on Tuesdays only', '- The old staging host is called heron');
const SECOND = text('- Deploy on Tuesdays only', '- Invoices are rounded per line', '- Refunds need two approvals');
const OWN = text('- Written here, and nowhere else');

function using<Result>(home: Home, job: (api: Api) => Promise<Result>): Promise<Result> {
  return runCommand(home.machine(), () => undefined, job);
}

function hashOf(content: string): string {
  return sha256(Buffer.from(content));
}

function rulesOf({ folder }: TestProject): string {
  return path.join(folder, 'CLAUDE.md');
}

async function logOf(api: Api, file: string): Promise<(string | null)[]> {
  return (await api.log({ path: file })).map((version) => version.sha256);
}

async function oldComputer(): Promise<{ old: Home; shop: TestProject }> {
  const old = newHome();
  const shop = old.project('shop');
  for (const content of [FIRST, SECOND]) {
    old.write(rulesOf(shop), content);
    await scan(old);
  }
  return { old, shop };
}

test('a file that never lay here has a past and no deletion, and its first text here is no loss', async () => {
  const { old } = await oldComputer();
  const home = newHome();
  const rules = rulesOf(home.project('shop'));
  await using(home, async (api) => {
    expect(await api.importHistory({ folder: old.data })).toMatchObject({ files: 1, versions: 2 });
    expect(await api.importHistory({ folder: old.data })).toMatchObject({ files: 0, versions: 0 });
    expect(await logOf(api, rules)).toEqual([SECOND, FIRST].map(hashOf));
    expect([await api.presentFiles({}), await api.doctor({}), fs.existsSync(rules)]).toEqual([[], [], false]);
    expect(await api.searchAll({ text: 'Refunds' })).toMatchObject([{ path: rules, current: false }]);
    const [second, first] = await api.log({ path: rules });
    const blamed = await api.blame({ file: second.fileId });
    expect(blamed.map(({ version }) => version)).toEqual([first.id, second.id, second.id]);
  });
  home.write(rules, OWN);
  expect(await scan(home)).toEqual([]);
  await using(home, async (api) => {
    expect(await api.log({ path: rules })).toMatchObject([
      { verdict: 'first' },
      { source: 'import' },
      { source: 'import' },
    ]);
  });
});

test('imported versions between a file’s own are not its past', async () => {
  const home = newHome();
  const rules = rulesOf(home.project('shop'));
  home.write(rules, OWN);
  await scan(home);
  const { old } = await oldComputer();
  const between = Date.now();
  await using(home, (api) => api.importHistory({ folder: old.data }));
  home.write(rules, `${OWN}- Refunds need two approvals\n`);
  expect(await scan(home)).toEqual([]);
  await using(home, async (api) => {
    const { latest } = await api.fileAt({ path: rules });
    expect(await api.searchAll({ text: 'Refunds' })).toMatchObject([{ current: true, version: latest }]);
    expect(await api.searchAll({ text: 'Invoices' })).toMatchObject([{ current: false }]);
    expect(await api.unifiedDiff({ to: latest })).not.toContain('Tuesdays');
    await api.carryOut({ repair: { kind: 'restore-path', path: rules, at: between }, refuseForgotten: false });
    expect(home.read(rules)).toBe(OWN);
  });
});

test('a project waits, and its history follows when it appears and when its match is corrected', async () => {
  const { old, shop } = await oldComputer();
  const home = newHome();
  // Only Linux hears Claude's own folder appear.
  fs.mkdirSync(home.claude, { recursive: true });
  const watching = await Watching.start(home);
  const { api } = watching;
  const { projects } = await api.importHistory({ folder: old.data });
  expect(projects).toMatchObject([{ from: shop.folder, to: null }]);
  const [hit] = await api.searchAll({ text: 'Refunds' });
  const restore = { repair: { kind: 'restore', version: hit?.version ?? 0 }, refuseForgotten: false } as const;
  await expect(async () => api.carryOut(restore)).rejects.toThrow('not on this computer');
  expect(await api.doctor({})).toEqual([]);

  const here = home.project('shop');
  await expect
    .poll(() => api.searchAll({ text: 'Refunds' }), { timeout: 20_000 })
    .toMatchObject([{ path: rulesOf(here) }]);

  const other = home.project('webshop');
  await api.matchProjectToFolder({ project: projects[0]?.key ?? '', folder: other.folder });
  expect(await api.importHistory({ folder: old.data })).toMatchObject({ versions: 0, projects: [{ by: 'user' }] });
  expect((await api.log({})).map((version) => version.path)).toEqual([rulesOf(other), rulesOf(other)]);
  expect(await api.verify({})).toMatchObject({ ok: true });
});

test('lines that a set-up brings keep their past, and are no news', async () => {
  const { old } = await oldComputer();
  const home = newHome();
  const rules = rulesOf(home.project('shop'));
  home.write(rules, OWN);
  await using(home, async (api) => {
    await api.importHistory({ folder: old.data });
    await api.carryOut({ repair: { kind: 'set-up' }, refuseForgotten: false });
    const second = (await api.log({ path: rules })).find((version) => version.sha256 === hashOf(SECOND));
    const lines = await api.blame({ file: second?.fileId ?? 0 });
    expect(lines.find(({ line }) => line.includes('Refunds'))).toMatchObject({ version: second?.id });
    expect(await api.learned({})).toEqual([]);
  });
});

test('an imported version is not restored through a link that leaves its project', async () => {
  const old = newHome();
  old.write(path.join(old.project('shop').folder, '.claude', 'rules', 'vat.md'), FIRST);
  await scan(old);
  const home = newHome();
  const { folder } = home.project('shop');
  await using(home, (api) => api.importHistory({ folder: old.data }));
  const outside = path.join(home.root, 'outside');
  fs.mkdirSync(outside);
  fs.symlinkSync(outside, path.join(folder, '.claude'), 'junction');
  const restoring = using(home, async (api) => {
    const [version] = await api.log({});
    return api.carryOut({ repair: { kind: 'restore', version: version?.id ?? 0 }, refuseForgotten: false });
  });
  await expect(restoring).rejects.toThrow('leads out of its project');
  expect(fs.readdirSync(outside)).toEqual([]);
});

test('what was forgotten here does not come back', async () => {
  const { old } = await oldComputer();
  const home = newHome();
  const rules = rulesOf(home.project('shop'));
  await using(home, async (api) => {
    await api.forgetText({ text: 'something that no file says' });
    expect(await api.importHistory({ folder: old.data })).toMatchObject({ versions: 2 });
    await api.forgetText({ text: 'host is called heron' });
    expect(await api.importHistory({ folder: old.data })).toMatchObject({ versions: 0 });
    expect(await api.searchAll({ text: 'heron' })).toEqual([]);
    await api.forgetPath({ path: rules });
    expect(await api.importHistory({ folder: old.data })).toMatchObject({ versions: 0 });
    expect(await api.log({})).toEqual([]);
  });
});

test('a history’s own copy adds nothing, though a project has gone since', async () => {
  const { old, shop } = await oldComputer();
  const copy = path.join(old.root, 'copy');
  fs.cpSync(old.data, copy, { recursive: true });
  fs.rmSync(shop.folder, { recursive: true });
  expect(await using(old, (api) => api.importHistory({ folder: copy }))).toMatchObject({ versions: 0 });
});

test('a dry run shows what a set-up would write, and leaves no trace', async () => {
  const { old } = await oldComputer();
  const home = newHome();
  const rules = rulesOf(home.project('shop'));
  await using(home, async (api) => {
    const shown = await api.importDryRun({ folder: old.data, restore: true, withCode: false });
    expect(shown).toMatchObject({ imported: { versions: 2 }, setUp: { writes: [{ path: rules }] } });
    expect([await api.log({}), (await api.move({})).projects, fs.existsSync(rules)]).toEqual([[], [], false]);
  });
});

test('a kill at any step leaves a sound history, which a second import completes', { timeout: 120_000 }, async () => {
  const { old, shop } = await oldComputer();
  const home = newHome();
  // The import that is killed moves two waiting versions to a file that is here, and adds two.
  await using(home, (api) => api.importHistory({ folder: old.data }));
  old.write(rulesOf(shop), OWN);
  old.write(shop.index, FIRST);
  await scan(old);
  const here = home.project('webshop');
  home.write(rulesOf(here), FIRST);
  await scan(home);
  const before = path.join(home.root, 'before');
  fs.cpSync(home.data, before, { recursive: true });

  const ssr = path.join(import.meta.dirname, '../../testing/import-killed.ts');
  const rollupOptions = { output: { entryFileNames: 'killed.mjs' } };
  const outDir = path.join(home.root, 'out');
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true },
    build: { ssr, outDir, rollupOptions },
  });
  let step = 0;
  for (let status: unknown = null; status !== 0;) {
    fs.rmSync(home.data, { recursive: true });
    fs.cpSync(before, home.data, { recursive: true });
    const args = [path.join(outDir, 'killed.mjs'), old.data, shop.folder, here.folder, String(++step)];
    const env = { ...home.env, ELECTRON_RUN_AS_NODE: '1' };
    const child = spawnSync(process.execPath, args, { env });
    // Windows has no signals, so only the output tells a kill from a fault.
    expect(String(child.stderr)).not.toContain('Error');
    status = child.status;
    await using(home, async (api) => {
      expect(await api.verify({}), `killed at step ${step}`).toMatchObject({ ok: true });
      await api.importHistory({ folder: old.data, map: [{ from: shop.folder, to: here.folder }] });
      expect(await logOf(api, rulesOf(here))).toEqual([FIRST, OWN, SECOND, FIRST].map(hashOf));
      expect([(await api.log({})).length, await api.allIncidents({})]).toEqual([5, []]);
      const { operation } = await api.carryOut({ repair: { kind: 'set-up' }, refuseForgotten: false });
      expect([home.read(rulesOf(here)), home.read(here.index)]).toEqual([expect.stringContaining(OWN), FIRST]);
      await api.undo({ operation: operation ?? 0 });
    });
  }
  expect(step).toBeGreaterThan(6);
});
