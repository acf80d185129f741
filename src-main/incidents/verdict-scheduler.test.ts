import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { Engine } from '../engine/engine.ts';
import { withEngine } from '../engine/one-shot.ts';
import { text } from '../testing/home.ts';
import { facts, madeUpToken } from '../testing/prose.ts';
import { newHome, scan, Watching } from '../testing/watching.ts';

const base = facts('base', 5);
const summary = (incidents) =>
  incidents.map(({ kind, level, rule, files }) => `${level} ${kind} ${rule} ×${files.length}`);
const entry = (name) => `- [${name}](${name}.md) ${facts(`hook ${name}`, 1)[0]}`;
const recover = (home, incident, lines?) =>
  withEngine(home.machine(), (_, { api }) => api.repair({ repair: { kind: 'recover', incident: incident.id, lines } }));

/** Writes each text in turn, and gives the incidents that are open at the end. */
async function play(home, file, ...texts) {
  let open;
  for (const content of texts) {
    home.write(file, content);
    open = await scan(home);
  }
  return open;
}

async function withNotes(...names) {
  const home = newHome();
  const project = home.project('shop');
  const note = (name) => path.join(project.memory, `${name}.md`);
  for (const name of names) home.write(note(name), text(facts(name, 3)));
  await play(home, project.index, text(names.map(entry)));
  return { home, project, note };
}

describe('deletions', () => {
  test('a note that goes with its index line, or is renamed, is tidying', async () => {
    const { home, project, note } = await withNotes('a', 'b', 'c', 'd');
    fs.rmSync(note('a'));
    for (const name of ['b', 'c', 'd']) fs.renameSync(note(name), note(`old-${name}`));
    expect(await play(home, project.index, text(['b', 'c', 'd'].map(entry)))).toEqual([]);
  });

  test('three notes are one alert, and recover brings back their index lines too', async () => {
    const { home, project, note } = await withNotes('a', 'b', 'c', 'd');
    for (const name of ['a', 'b', 'c']) fs.rmSync(note(name));
    const open = await play(home, project.index, text(entry('d')));
    expect(summary(open)).toEqual(['alert deleted notes-deleted ×3']);
    await recover(home, open[0]);
    expect([home.read(note('b')), home.read(project.index)]).toEqual([
      text(facts('b', 3)),
      text(['a', 'b', 'c', 'd'].map(entry)),
    ]);
    expect(await scan(home)).toEqual([]);
  });

  test('a renamed folder of notes is no deletion', async () => {
    const { home, project } = await withNotes('team/a', 'team/b', 'team/c');
    fs.renameSync(path.join(project.memory, 'team'), path.join(project.memory, 'crew'));
    expect(await scan(home)).toEqual([]);
  });

  test('an index and one note are one alert', async () => {
    const { home, project } = await withNotes('a');
    fs.rmSync(project.memory, { recursive: true });
    expect(summary(await scan(home))).toEqual(['alert deleted file-deleted ×2']);
  });

  test('a whole project folder is a notice, which resolves when it is back', async () => {
    const home = newHome();
    const { folder } = home.project('shop');
    await play(home, path.join(folder, 'CLAUDE.md'), text(base));
    fs.renameSync(folder, `${folder}.away`);
    expect(summary(await scan(home))).toEqual(['notice deleted project-removed ×1']);
    fs.renameSync(`${folder}.away`, folder);
    expect(await scan(home)).toEqual([]);
  });

  test.each([
    ['archived', [], ['notice']],
    ['still listed', [{ id: 's1' }], ['alert']],
  ])('the memory of a Cowork project that is %s', async (_name, spaces, levels) => {
    const home = newHome();
    const [list, space] = [path.join(home.account, 'spaces.json'), path.join(home.account, 'spaces/s1')];
    home.write(path.join(space, 'memory/MEMORY.md'), text(base));
    await play(home, list, JSON.stringify({ spaces: [{ id: 's1' }] }));
    fs.rmSync(space, { recursive: true });
    expect([...new Set((await play(home, list, JSON.stringify({ spaces }))).map((each) => each.level))]).toEqual(
      levels,
    );
  });
});

describe('git', () => {
  async function repository() {
    const home = newHome();
    const { folder } = home.project('shop');
    const file = path.join(folder, 'CLAUDE.md');
    const git = (...args) => home.git(folder, ...args);
    git('init', '-b', 'main');
    await play(home, file, text(base));
    git('add', '.');
    git('commit', '-m', 'base');
    await play(home, file, text(base, facts('more', 2)));
    return { home, file, git };
  }

  test.each([
    ['a stash', [['stash']]],
    [
      'a reset that the reflog remembers',
      [
        ['commit', '-am', 'more'],
        ['reset', '--hard', 'HEAD~'],
      ],
    ],
    [
      'a branch without the file',
      [
        ['commit', '-am', 'more'],
        ['switch', '--orphan', 'bare'],
      ],
    ],
  ])('%s loses nothing', async (_name, commands) => {
    const { home, git } = await repository();
    for (const command of commands) git(...command);
    expect(await scan(home)).toEqual([]);
  });

  test('a merge that conflicts and is abandoned loses nothing', async () => {
    const { home, file, git } = await repository();
    git('switch', '-c', 'side');
    git('commit', '-am', 'more');
    git('switch', 'main');
    home.write(file, text(base, facts('rival', 2)));
    git('commit', '-am', 'rival');
    expect(() => git('merge', 'side')).toThrow();
    expect(await scan(home)).toEqual([]);
    git('merge', '--abort');
    expect(await scan(home)).toEqual([]);
  });

  test('a branch on which the file is a link, or the link is missing, loses nothing', async () => {
    const { home, file, git } = await repository();
    git('commit', '-am', 'more');
    git('switch', '-c', 'linked');
    const agents = path.join(path.dirname(file), 'AGENTS.md');
    home.write(agents, text(facts('agents', 9)));
    fs.rmSync(file);
    fs.symlinkSync('AGENTS.md', file);
    git('add', '.');
    git('commit', '-m', 'link');
    git('switch', '-c', 'unlinked');
    git('rm', 'CLAUDE.md');
    git('commit', '-m', 'unlink');
    for (const branch of ['main', 'linked', 'unlinked', 'linked', 'main']) {
      git('switch', branch);
      expect(await scan(home), branch).toEqual([]);
    }
  });

  test('a switch that is followed by an edit before Stillkept looks loses nothing', async () => {
    const { home, file, git } = await repository();
    git('switch', '-c', 'side');
    git('commit', '-am', 'more');
    git('switch', 'main');
    expect(await play(home, file, text(base, facts('other', 1)))).toEqual([]);
  });

  test('a subfolder’s file that git has just begun to track is found with the change that fed it', async () => {
    const { home, file, git } = await repository();
    const watching = await Watching.start(home);
    const below = path.join(path.dirname(file), 'api', 'CLAUDE.md');
    home.write(below, text(base));
    git('add', 'api');
    home.write(file, text(facts('more', 2)));
    await watching.stored(below, text(base));
    await watching.live.stop();
    expect(await scan(home)).toEqual([]);
  });

  test('discarding what was never committed is a loss', async () => {
    const { home, git } = await repository();
    git('restore', '.');
    expect(summary(await scan(home))).toEqual(['alert rollback earlier-version ×1']);
  });

  test('a loss that git did not cause is a loss, though git has the text', async () => {
    const { home, file, git } = await repository();
    git('commit', '-am', 'more');
    await scan(home);
    expect(summary(await play(home, file, text(base, facts('other', 1))))).toEqual([
      'alert stale-overwrite built-on-older ×1',
    ]);
  });
});

test('taking back one’s own edit of instructions is a notice, unless the mtime went back', async () => {
  for (const [mtime, level] of [
    [null, 'notice'],
    [new Date(2020, 0), 'alert'],
  ]) {
    const home = newHome();
    const file = path.join(home.claude, 'CLAUDE.md');
    await play(home, file, text(base), text(base, facts('more', 1)));
    home.write(file, text(base));
    if (mtime) fs.utimesSync(file, mtime, mtime);
    expect(await scan(home)).toMatchObject([{ kind: 'rollback', level }]);
  }
});

test.each([
  ['a parent folder', '..', []],
  ['another project', '../blog', ['alert']],
])('instructions moved to %s', async (_name, place, levels) => {
  const home = newHome();
  const { folder } = home.project('shop');
  home.project('blog');
  const [from, to] = [path.join(folder, 'CLAUDE.md'), path.join(folder, place, 'CLAUDE.md')];
  await play(home, from, text(base[0], facts('shared', 40)));
  home.write(to, text(facts('shared', 40)));
  expect((await play(home, from, text(base[0]))).map(({ level }) => level)).toEqual(levels);
});

test('two paths to one file make one loss', async () => {
  const home = newHome();
  const file = path.join(home.project('shop').folder, 'CLAUDE.md');
  fs.symlinkSync(file, path.join(path.dirname(file), 'AGENTS.md'));
  expect(summary(await play(home, file, text(base), ''))).toEqual(['alert wiped emptied ×1']);
});

test('single lines can be picked, and the incident stays open for the rest', async () => {
  const home = newHome();
  const lost = facts('lost', 3);
  await play(home, home.shared, text(base), text(base, lost));
  home.writeAsSyncTool(home.shared, text(base));
  const [incident] = await scan(home);
  await recover(home, incident, [{ after: incident.files[0].after, index: 1 }]);
  expect(home.read(home.shared)).toBe(text(base, lost[1]));
  expect(await scan(home)).toHaveLength(1);
  const { operation } = await recover(home, incident);
  expect(home.read(home.shared)).toBe(text(base, lost));
  expect(await recover(home, incident)).toMatchObject({ operation: null, paths: [] });
  await withEngine(home.machine(), (_, { api }) => api.undo({ operation }));
  expect(home.read(home.shared)).toBe(text(base, lost[1]));
});

test('text that the user removed is not stranded; text that only one task holds is', async () => {
  const home = newHome();
  const [removed, stranded] = facts('extra', 2);
  home.task('Old', text(base, removed), { scheduledTaskId: 'daily' });
  home.task('Lone', text(stranded, base));
  await play(home, home.shared, text(base, removed), text(base));
  await withEngine(home.machine(), async (_, { api }) => {
    const groups = (await api.tasks({}))[0].groups.toSorted((a, b) => a.stranded.length - b.stranded.length);
    expect(groups).toMatchObject([{ removed: [removed], onlyHere: [] }, { stranded: [stranded] }]);
    expect((await api.status({})).staleTasks).toMatchObject([{ scheduled: 1, recent: 0, title: 'Old' }]);
    await api.repair({ repair: { kind: 'adopt', version: groups[1].version } });
    expect(home.read(home.shared)).toBe(text(stranded, base));
    await api.repair({ repair: { kind: 'refresh' } });
    expect((await api.status({})).staleTasks).toEqual([]);
  });
});

test('the guard heals three times, then stops and leaves the alert; a command never heals', async () => {
  const home = newHome();
  const good = text(base, facts('taught', 2));
  home.write(home.shared, good);
  const task = home.task('Stubborn', text(base));
  const watching = await Watching.start(home);
  const [file] = await watching.api.files({ filter: { store: 'cowork-instructions' } });
  await watching.api.guard({ file: file.id, on: true });
  for (const guard of ['healed', 'healed', 'healed', 'writer-persists']) {
    const from = watching.events.length;
    task.writeBack();
    await watching.until((event) => event.details?.guard === guard, from);
    if (guard === 'healed') await watching.stored(home.shared, good, from);
  }
  expect(home.read(home.shared)).toBe(text(base));
  await watching.live.stop();
  await play(home, home.shared, good, text(base));
  expect(home.read(home.shared)).toBe(text(base));
});

test('the verdicts on a burst can be paused after each file, and are filed together at the end', async () => {
  const home = newHome();
  const { memory } = home.project('shop');
  const notes = Array.from({ length: 10 }, (_, i) => path.join(memory, `${i}.md`));
  for (const note of notes) home.write(note, text(facts(note, 3)));
  await scan(home);
  fs.rmSync(memory, { recursive: true });
  const watching = await Watching.start(home);
  await watching.live.stop();

  const engine = new Engine(home.machine(() => Date.now() + 60_000));
  const openAtEachPause = Array.from(engine.scheduler.judgeDue(), () => engine.history.incidents.countOpen());
  expect(openAtEachPause.length).toBeGreaterThanOrEqual(notes.length);
  expect(new Set(openAtEachPause)).toEqual(new Set([0]));
  expect(engine.history.incidents.allOpen().map(({ files }) => files.length)).toEqual([notes.length]);
  engine.history.close();
});

describe('keys and tokens', () => {
  const leak = `- The release token is ${madeUpToken()}`;

  test('removing one is no loss, even as an exact return', async () => {
    const home = newHome();
    expect(await play(home, home.shared, text(base), text(base, leak), text(base))).toEqual([]);
  });

  test('one in a note’s frontmatter stays out too', async () => {
    const home = newHome();
    const note = path.join(home.project('shop').memory, 'release.md');
    const header = (...fields) => text('---', 'type: project', fields, '---', base);
    const [incident] = await play(home, note, header(`description: ${madeUpToken()}`), '');
    await recover(home, incident);
    expect(home.read(note)).toBe(header());
  });

  test('recover brings back all but the key, and says so', async () => {
    const home = newHome();
    const [incident] = await play(home, home.shared, text(base, leak), '');
    expect(incident.files[0].lostLines).toEqual(base);
    expect((await recover(home, incident)).notes).toEqual([expect.stringContaining('1 line with a key')]);
    expect([home.read(home.shared), await scan(home)]).toEqual([text(base), []]);
  });
});
