import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { withEngine } from '../../engine/one-shot.ts';
import { newHome } from '../../testing/watching.ts';

const SKILL = '---\nname: invoices\ndescription: Makes invoices\n---\nAmounts are in euros.\n';
const SCRIPT = '#!/bin/sh\n# **not bold**\necho made\n';

/** A Cowork task with a skill that Stillkept has seen. */
async function taskWithSkill() {
  const home = newHome();
  const shop = home.project('shop');
  const task = path.join(home.account, home.task('Billing', '- Be brief.\n').id);
  const skill = path.join(task, '.claude', 'skills', 'invoices');
  home.write(path.join(skill, 'SKILL.md'), SKILL);
  home.write(path.join(skill, 'scripts', 'make.sh'), SCRIPT);
  fs.chmodSync(path.join(skill, 'scripts', 'make.sh'), 0o755);
  const { mode } = fs.statSync(path.join(skill, 'scripts', 'make.sh'));
  const run = (work) => withEngine(home.machine(), (_, { api }) => work(api));
  const [{ id: file }] = await run((api) => api.files({ filter: { store: 'skills' } }));
  return { home, shop, task, skill, mode, file, run, copy: path.join(home.claude, 'skills', 'invoices') };
}

async function noticeOf(api) {
  return (await api.incidents({})).find(({ files }) => files[0]?.file.store === 'skills');
}

test('a skill that went with its task stays listed, and recovering it is a copy that can be undone', async () => {
  const { home, task, mode, run, copy } = await taskWithSkill();
  fs.rmSync(task, { recursive: true });
  const { operation } = await run(async (api) => {
    expect((await api.notes({})).filter(({ skill }) => skill)).toMatchObject([
      { description: 'Makes invoices', skill: { name: 'invoices', isOfTask: true, isGone: true } },
    ]);
    return api.repair({ repair: { kind: 'recover', incident: (await noticeOf(api)).id } });
  });
  expect(home.read(path.join(copy, 'SKILL.md'))).toBe(SKILL);
  expect(fs.statSync(path.join(copy, 'scripts', 'make.sh')).mode).toBe(mode);
  expect(fs.existsSync(task)).toBe(false);
  expect(await run(noticeOf)).toBeUndefined();

  await run((api) => api.undo({ operation }));
  expect(fs.existsSync(copy)).toBe(false);
  expect(await run((api) => api.incidents({}))).toMatchObject([{ kind: 'deleted', level: 'notice' }]);
});

test('it goes into a project on request, and for another folder the way is named', async () => {
  const { home, shop, task, run } = await taskWithSkill();
  fs.rmSync(task, { recursive: true });
  await run(async (api) => {
    const incident = (await noticeOf(api)).id;
    const into = (folder) =>
      api.carryOut({ repair: { kind: 'recover-into-path', incident, folder }, refuseForgotten: false });
    await expect(into(home.root)).rejects.toThrow('Save to a folder');
    await into(shop.folder);
  });
  expect(home.read(path.join(shop.folder, '.claude/skills/invoices/scripts/make.sh'))).toBe(SCRIPT);
});

test('a script that went alone is in the copy', async () => {
  const { home, skill, run, copy } = await taskWithSkill();
  fs.rmSync(path.join(skill, 'scripts'), { recursive: true });
  await run(async (api) => api.repair({ repair: { kind: 'recover', incident: (await noticeOf(api)).id } }));
  expect(home.read(path.join(copy, 'scripts', 'make.sh'))).toBe(SCRIPT);
});

test('a different skill of that name is left alone, and the same one needs no copy', async () => {
  const { home, file, run, copy } = await taskWithSkill();
  const copyIt = () => run((api) => api.repair({ repair: { kind: 'copy-skills', files: [file] } }));
  home.write(path.join(copy, 'SKILL.md'), 'Mine.\n');
  await expect(copyIt()).rejects.toThrow('a different skill of that name');
  expect(fs.readdirSync(copy)).toEqual(['SKILL.md']);
  fs.rmSync(copy, { recursive: true });
  expect((await copyIt()).paths).toHaveLength(2);
  expect((await copyIt()).operation).toBeNull();
});

test('a saved skill has its pictures but no hidden files, replaces nothing, and stays out of Claude’s folders', async () => {
  const { home, skill, mode, file, run } = await taskWithSkill();
  const picture = Uint8Array.of(137, 80, 78, 71, 0, 0, 0, 255);
  home.write(path.join(skill, 'logo.png'), picture);
  home.write(path.join(skill, '.cache', 'x.txt'), 'hidden\n');
  await run(async (api) => {
    const save = async (asZip, folder = home.root) => (await api.saveSkills({ files: [file], folder, asZip })).paths[0];
    const zip = unzipSync(fs.readFileSync(await save(true)));
    expect(Object.keys(zip)).toEqual(['invoices/SKILL.md', 'invoices/scripts/make.sh', 'invoices/logo.png']);
    expect([...zip['invoices/logo.png']]).toEqual([...picture]);
    expect(fs.statSync(path.join(await save(false), 'scripts', 'make.sh')).mode & 0o700).toBe(mode & 0o700);
    expect(path.basename(await save(false))).toBe('invoices-2');
    await expect(save(true, home.account)).rejects.toThrow('inside Claude’s folders');
    const { warnings } = await api.preview({ repair: { kind: 'copy-skills', files: [file] } });
    expect(warnings).toEqual([expect.stringContaining('logo.png')]);
  });
});
