import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { text } from '../testing/home.ts';
import { needs } from '../testing/lacks.ts';
import { newHome, scan, Watching } from '../testing/watching.ts';
import { withEngine } from './one-shot.ts';

const OLD = text('# Rules', '- Write in plain English.');
const NEW = text('# Rules', '- Write in plain English.', '- Quote every price with VAT.');

test('an old task’s copy over the shared file is a rollback, which a restore resolves and an undo takes back', async () => {
  const home = newHome();
  home.write(home.shared, NEW);
  home.task('Idle', OLD);
  const task = home.task('Weekly report', OLD);
  const watching = await Watching.start(home);
  task.writeBack();
  const incident = await watching.incident({ kind: 'rollback', level: 'alert' });
  expect(incident.files[0].lostLines).toEqual(['- Quote every price with VAT.']);
  expect(incident.suspects.map((each) => [each.title, each.certainty])).toEqual([
    ['Weekly report', 'likely'],
    ['Idle', 'possible'],
  ]);

  const { operation } = await watching.api.repair({ repair: { kind: 'restore', version: incident.files[0].before } });
  expect(home.read(home.shared)).toBe(NEW);
  expect((await watching.incident({ id: incident.id, state: 'resolved' })).details.repairedBy).toBe(operation);
  await watching.api.undo({ operation });
  expect(home.read(home.shared)).toBe(OLD);
  expect(await watching.api.incidents({})).toMatchObject([{ id: incident.id }]);
});

test('a command’s write beside a running watcher is known as Stillkept’s own', async () => {
  const home = newHome();
  home.write(home.shared, OLD);
  const watching = await Watching.start(home);
  const version = await watching.stored(home.shared, OLD);
  await watching.save(home.shared, NEW);
  await withEngine(home.machine(), (_, { api }) => api.repair({ repair: { kind: 'restore', version } }));
  const { entries } = await watching.api.timeline({ filter: {}, limit: 10 });
  expect(entries.map((entry) => entry.version.verdict)).toEqual(['own', 'edit', 'first']);
});

test('folders and projects that appear later are watched', async () => {
  // Wine keeps no birth times, so Claude's folder seems new when it gains a child, and is watched again.
  needs('second recursive watch on a folder');
  const home = newHome();
  // Only Linux watches the home folder. Elsewhere the backing scan, which is off here, finds Claude's own folders.
  if (process.platform !== 'linux')
    for (const folder of [home.claude, home.account]) fs.mkdirSync(folder, { recursive: true });
  const watching = await Watching.start(home);
  const project = home.project('shop');
  for (const file of [home.shared, project.index, path.join(project.folder, '.claude/rules/deep/api.md')]) {
    await watching.save(file, OLD);
    await watching.save(file, NEW);
  }
  expect(await watching.api.projects({})).toMatchObject([{ name: 'shop', files: 2 }]);
});

test('a linked file is heard when its target is replaced', async () => {
  const home = newHome();
  const [link, target] = [path.join(home.claude, 'CLAUDE.md'), path.join(home.path, 'dotfiles/claude.md')];
  home.write(target, OLD);
  fs.mkdirSync(home.claude);
  fs.symlinkSync(target, link);
  const watching = await Watching.start(home);
  home.writeAsClaude(target, NEW);
  expect(await watching.stored(link, NEW)).toBe(2);
});

test('a second watcher is refused', async () => {
  const home = newHome();
  await Watching.start(home);
  await expect(Watching.start(home)).rejects.toThrow(/already watching/);
});

test('a rollback while nothing was watching is judged at the next start, and the gap is shown', async () => {
  const home = newHome();
  const at = (minute) => Date.now() - 3_600_000 + minute * 60_000;
  for (const [minute, content] of [
    [0, OLD],
    [10, NEW],
  ]) {
    home.write(home.shared, content);
    await scan(home, at(minute));
  }
  await withEngine(home.machine(), (engine) => engine.history.runs.record(at(-1), at(20)));
  home.writeAsSyncTool(home.shared, OLD);
  const watching = await Watching.start(home);
  await watching.incident({ kind: 'rollback' });
  const { entries } = await watching.api.timeline({ filter: {}, limit: 10 });
  expect(entries.map((entry) => entry.type)).toEqual(['version', 'gap', 'version', 'version']);
});

test('a file that cannot be read is a problem, not a deletion', async () => {
  needs('named pipes in folders');
  const home = newHome();
  const { index, memory } = home.project('shop');
  home.write(index, OLD);
  await scan(home);
  fs.rmSync(index);
  execFileSync('mkfifo', [index]);
  home.write(path.join(memory, 'note.md'), NEW);
  const status = await withEngine(home.machine(), (_, { api }) => api.status({}));
  expect(status).toMatchObject({ files: 2, openIncidents: 0, problems: [{ path: index }] });
});

test('the activity strip counts changes and losses by day, and the timeline pages through a filter', async () => {
  const home = newHome();
  for (const content of [OLD, NEW, OLD]) {
    home.writeAsSyncTool(home.shared, content);
    await scan(home);
  }
  await withEngine(home.machine(), async (_, { api }) => {
    expect((await api.activity({ filter: {} })).at(-1)).toMatchObject({ changes: 2, losses: 1, latest: 3 });
    const filter = { store: 'cowork-instructions' };
    const first = await api.timeline({ filter, limit: 2 });
    const second = await api.timeline({ filter, limit: 2, before: first.next });
    expect([...first.entries, ...second.entries].map((entry) => entry.version.id)).toEqual([3, 2, 1]);
    expect(second.next).toBeNull();
  });
});

test('a file whose name is not UTF-8 is a problem', async () => {
  needs('file names that are not Unicode');
  const home = newHome();
  const { memory, index } = home.project('shop');
  home.write(index, OLD);
  fs.writeFileSync(Buffer.from(path.join(memory, 'café.md'), 'latin1'), OLD);
  const { problems } = await withEngine(home.machine(), (_, { api }) => api.status({}));
  expect(problems).toMatchObject([{ message: expect.stringContaining('name is not valid UTF-8') }]);
});

test('a data folder is made private, unless others rely on it', async () => {
  needs('file modes');
  const home = newHome();
  fs.mkdirSync(home.data);
  for (const [before, after] of [
    [0o755, 0o700],
    [0o1777, 0o1777],
  ]) {
    fs.chmodSync(home.data, before);
    await scan(home);
    expect(fs.statSync(home.data).mode & 0o7777).toBe(after);
  }
});

test('stopping in the middle of a scan leaves the history usable', async () => {
  const home = newHome();
  home.write(home.shared, OLD);
  const { live } = await Watching.start(home);
  live.power('resume');
  await live.stop();
  home.write(home.shared, NEW);
  await (await Watching.start(home)).stored(home.shared, NEW);
});

test('a folder that moves while it is watched stays the same when a file in it changes', async () => {
  const home = newHome();
  const [rules, moved] = [path.join(home.claude, 'rules'), path.join(home.path, 'dotfiles')];
  const file = path.join(rules, 'style.md');
  for (const each of [file, path.join(rules, 'other.md')]) home.write(each, OLD);
  const watching = await Watching.start(home);
  const version = await watching.stored(file, OLD);
  fs.renameSync(rules, moved);
  fs.symlinkSync(moved, rules, 'junction');
  await watching.save(file, NEW);
  await watching.api.repair({ repair: { kind: 'restore', version } });
  expect(home.read(path.join(moved, 'style.md'))).toBe(OLD);
});
