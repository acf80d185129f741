import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { projectKey } from '../claude/project-key.ts';
import { doctorReport } from '../cli/doctor-report.ts';
import { withEngine } from '../engine/one-shot.ts';
import { text } from '../testing/home.ts';
import { newHome } from '../testing/watching.ts';

const doctor = (home) => withEngine(home.machine(), (_, { api }) => api.doctor({}));
const memoryAt = (home, key) => {
  const folder = path.join(home.claude, 'projects', key, 'memory');
  home.write(path.join(folder, 'MEMORY.md'), `- a fact of ${key.slice(-12)}\n`);
  return folder;
};
const relinkAll = (home) =>
  withEngine(home.machine(), async (_, { api }) => {
    for (const { stranded } of await api.doctor({}))
      await api.repair({ repair: { kind: 'relink', file: stranded!.file, to: stranded!.suggestions[0]!.id } });
    return api.doctor({});
  });
const subagent = (name) => text('---', `name: ${name}`, 'memory: project', '---', 'Help.');

test('memory under an older form of the key names its project, and is copied to it', async () => {
  const home = newHome();
  const names = ['pay_slips', 'site.org', 'my books', '経理'];
  const projects = names.map((name) => home.project(name));
  fs.rmSync(projects[0]!.transcript);
  for (const { folder } of projects) memoryAt(home, folder.replace(/[\\/:]/g, '-'));
  const found = await doctor(home);
  expect(found.map(({ project }) => project ?? '').toSorted()).toEqual(names.toSorted());
  for (const { message } of found) expect(message).not.toContain('gone');
  expect(await relinkAll(home)).toEqual([]);
  for (const { index } of projects) expect(home.read(index)).toContain('a fact');
});

test('memory of a subfolder, or of a removed worktree, belongs to the repository', async () => {
  const home = newHome();
  const { folder } = home.project('shop');
  home.git(folder, 'init');
  fs.mkdirSync(path.join(folder, 'web_app'));
  for (const below of ['web_app', '.claude/worktrees/fix']) memoryAt(home, projectKey(path.join(folder, below)));
  expect((await doctor(home)).map(({ project }) => project)).toEqual(['shop', 'shop']);
  expect(await relinkAll(home)).toEqual([]);
});

test('a project behind a link to an absent drive, or with a shortened key, is not called gone', async () => {
  const home = newHome();
  const { folder, index } = home.project('work/shop');
  home.write(index, '- a fact\n');
  await doctor(home);
  fs.rmSync(path.dirname(folder), { recursive: true });
  fs.symlinkSync(path.join(home.path, 'drive/work'), path.dirname(folder), 'junction');
  memoryAt(home, projectKey(path.join(folder, '../never-seen')));
  memoryAt(home, projectKey(path.join(home.path, 'a'.repeat(210))));
  expect(await doctor(home)).toEqual([]);
});

test('a subagent’s notes are joined after a start in a subfolder, and after a rename', async () => {
  const home = newHome();
  const { folder } = home.project('shop');
  home.git(folder, 'init');
  const sub = home.project('shop/pay').folder;
  const notebook = (base, name) => path.join(base, '.claude/agent-memory', name, 'MEMORY.md');
  home.write(path.join(folder, '.claude/agents/analyst.md'), subagent('analyst'));
  home.write(path.join(folder, '.claude/agents/checker.md'), subagent('checker'));
  home.write(notebook(folder, 'analyst'), '- first\n');
  home.write(notebook(sub, 'analyst'), '- second\n');
  home.write(notebook(folder, 'checker'), '- third\n');
  home.write(notebook(folder, 'from-a-plugin'), '- fine\n');
  expect((await doctor(home)).map((each) => each.path)).toEqual([path.dirname(notebook(sub, 'analyst'))]);

  home.write(path.join(folder, '.claude/agents/checker.md'), subagent('auditor'));
  expect((await doctor(home)).map(({ name }) => name).toSorted()).toEqual(['analyst', 'checker']);
  expect(await relinkAll(home)).toEqual([]);
  expect(home.read(notebook(folder, 'analyst'))).toBe('- first\n- second\n');
  expect(home.read(notebook(folder, 'auditor'))).toBe('- third\n');
});

test('a project’s .claude/memory is reported until its instructions mention it', async () => {
  const home = newHome();
  const { folder } = home.project('shop');
  home.write(path.join(folder, '.claude/memory/MEMORY.md'), '- a fact\n');
  expect(await doctor(home)).toMatchObject([{ path: path.join(folder, '.claude/memory'), project: 'shop' }]);
  home.write(path.join(folder, 'CLAUDE.md'), 'Read `.claude/memory/MEMORY.md` first.\n');
  expect(await doctor(home)).toEqual([]);
});

test('a subagent’s notes follow a change of its scope', async () => {
  const home = newHome();
  const { folder } = home.project('shop');
  const notebook = (base, shelf) => path.join(base, shelf, 'analyst/MEMORY.md');
  const own = path.join(folder, '.claude');
  let last = notebook(own, 'agent-memory');
  home.write(last, '- first\n');
  for (const [scope, next] of [
    ['local', notebook(own, 'agent-memory-local')],
    ['user', notebook(home.claude, 'agent-memory')],
  ] as const) {
    home.write(path.join(own, 'agents/analyst.md'), subagent('analyst').replace('project', scope));
    expect(await doctor(home)).toMatchObject([{ path: path.dirname(last) }]);
    expect(await relinkAll(home)).toEqual([]);
    expect(home.read(next)).toBe('- first\n');
    last = next;
  }
});

test('a memory folder beside the user’s instructions is reported until they mention it', async () => {
  const home = newHome();
  home.project('shop');
  home.write(path.join(home.claude, 'memory/taste.md'), '- a fact\n');
  expect(await doctor(home)).toMatchObject([{ path: path.join(home.claude, 'memory'), project: null }]);
  home.write(path.join(home.claude, 'CLAUDE.md'), 'Read the notes in ~/.claude/memory first.\n');
  expect(await doctor(home)).toEqual([]);
});

test('examples and the project’s own files are not missing notes', async () => {
  const home = newHome();
  const { folder, index } = home.project('shop');
  home.write(path.join(folder, 'docs/guide.md'), 'guide\n');
  const fine = ['One line each: [Title](file.md), e.g. [Tax](tax.md)', '[Old](docs/old.md), [Intro](README.md)'];
  home.write(index, text(fine, '', '    [Code](code.md)', '', '- [Gone](gone.md)'));
  expect(await doctor(home)).toMatchObject([{ check: 'dead-link', evidence: { lines: ['- [Gone](gone.md)'] } }]);
});

test('a MEMORY.md beside the memory folder is reported, until its lines are in the real one', async () => {
  const home = newHome();
  const { memory, index } = home.project('shop');
  const beside = path.join(path.dirname(memory), 'MEMORY.md');
  home.write(index, '- a fact\n');
  home.write(beside, '- another fact\n');
  expect(await doctor(home)).toMatchObject([{ check: 'orphaned-memory', path: beside, project: 'shop' }]);
  home.write(index, '- a fact\n- another fact\n');
  expect(await doctor(home)).toEqual([]);
});

test('the report has a relink to paste, where the folders are known', async () => {
  const home = newHome();
  const { folder } = home.project('my $hop');
  const old = memoryAt(home, folder.replace(/[\\/:]/g, '-'));
  home.write(path.join(folder, '.claude/memory/vat.md'), 'File VAT by the 7th.\n');
  const findings = await doctor(home);
  const homedir = vi.spyOn(os, 'homedir').mockReturnValue(home.path);
  const report = doctorReport(findings).join('\n');
  homedir.mockRestore();
  for (const from of [old, path.join(folder, '.claude', 'memory')])
    expect(report).toContain(`stillkept relink '${from}' '${folder}'`);
  expect(report).not.toContain('MEMORY_DIR');
});
