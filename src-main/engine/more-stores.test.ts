import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { otherAgentsFolders, scheduledFolders } from '../claude/roots.ts';
import { inspectTarget } from '../repair/target.ts';
import { newHome, Watching } from '../testing/watching.ts';
import { withEngine } from './one-shot.ts';

const TASK = '.config/Claude/local-agent-mode-sessions/aaaaaaaa/bbbbbbbb/local_1';
const PNG = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0, 0, 0, 0x0d, 1, 2]);
const LARGE = 'a line of data\n'.repeat(20_000);

function textOf(name) {
  const word = (n) =>
    Buffer.from(`${n}${name}`)
      .reduce((hash, byte) => (hash * 131 + byte) % 2 ** 31, n)
      .toString(36);
  return Array.from({ length: 12 }, (_, i) => `- ${word(i)} ${word(i + 50)} ${word(i + 99)} ${word(i + 200)}\n`).join(
    '',
  );
}

/** Names are relative to the home folder. The project lies in `shop`. */
function setUp(names) {
  const home = newHome();
  const machine = {
    ...home.machine(),
    env: { ...home.machine().env, CLAUDE_USER_DATA_DIR: path.join(home.path, '.config/Claude') },
  };
  const at = (name) => path.join(home.path, name);
  const put = (name, content = textOf(name)) => home.write(at(name), content);
  const remove = (name) => fs.rmSync(at(name), { recursive: true });
  const link = (name, target, type) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.symlinkSync(at(target), at(name), type);
  };
  put('shop/readme.txt');
  put('.claude.json', JSON.stringify({ projects: { [at('shop')]: {} } }));
  for (const name of names) put(name);
  const kept = () =>
    withEngine(machine, ({ history }) =>
      Object.fromEntries(
        history.files
          .present()
          .map((file) => [path.relative(home.path, file.path).replaceAll('\\', '/'), `${file.store}: ${file.name}`]),
      ),
    );
  const incidents = () => withEngine(machine, ({ history }) => history.incidents.allOpen());
  const verdicts = async () => (await incidents()).map(({ level, rule }) => `${level} ${rule}`);
  return { home, machine, at, put, remove, link, kept, incidents, verdicts };
}

const skills = (...names) =>
  names.flatMap((name) => [`.claude/skills/${name}/SKILL.md`, `.claude/skills/${name}/scripts/run.sh`]);

test('each store is found and its files are named, and nothing else is kept', async () => {
  const expected = {
    '.claude/skills/deploy/SKILL.md': 'skills: Skill “deploy”',
    '.claude/skills/deploy/scripts/run.sh': 'skills: Skill “deploy” · scripts/run.sh',
    'shop/.claude/skills/lint/SKILL.md': 'skills: Skill “lint”',
    [`${TASK}/.claude/skills/memo/SKILL.md`]: 'skills: Skill “memo” of a Cowork task',
    'shop/.claude/agents/team/reviewer.md': 'agents: Subagent “team/reviewer”',
    '.claude/commands/ship.md': 'commands: Command “ship”',
    '.claude/output-styles/terse.md': 'commands: Output style “terse”',
    '.claude/scheduled-tasks/digest/SKILL.md': 'scheduled-tasks: Scheduled task “digest”',
    'Documents/Claude/Scheduled/news/SKILL.md': 'scheduled-tasks: Scheduled task “news”',
    '.codex/AGENTS.md': 'other-agents: Codex’s AGENTS.md',
    '.gemini/tmp/shop/memory/a.md': 'other-agents: Gemini CLI’s memory of shop · a.md',
    '.config/opencode/AGENTS.md': 'other-agents: OpenCode’s AGENTS.md',
    'shop/GEMINI.md': 'other-agents: GEMINI.md',
  };
  const inSkill = [
    'node_modules/x/i.js',
    '.git/HEAD',
    '.cache/a',
    '__pycache__/a.py',
    'py/pyvenv.cfg',
    'py/bin/activate',
    '.env',
  ];
  const { put, kept, verdicts, machine } = setUp([
    ...Object.keys(expected),
    ...inSkill.map((name) => `.claude/skills/deploy/${name}`),
    ...skills('synced', 'stillkept'),
    '.codex/auth.json',
  ]);
  put('.claude/skills/deploy/logo.png', PNG);
  put('.claude/skills/deploy/data.csv', LARGE);
  // A task that has long been quiet is otherwise not entered.
  for (const name of [`${TASK}.json`, `${TASK}/.claude/CLAUDE.md`]) {
    put(name, '{}');
    fs.utimesSync(path.join(machine.home, name), 1e9, 1e9);
  }
  const { [`${TASK}/.claude/CLAUDE.md`]: _copy, ...found } = await kept();
  expect(found).toEqual(expected);
  expect(await verdicts()).toEqual([]);
  expect(await withEngine(machine, (engine) => engine.condition('health').problems)).toEqual([]);
});

test('the folders of other programs follow their variables', () => {
  const machine = { platform: 'win32', home: 'C:\\me', env: { CODEX_HOME: 'D:\\codex', OneDrive: 'C:\\me\\OneDrive' } };
  expect(otherAgentsFolders(machine)).toEqual({
    codex: 'D:\\codex',
    gemini: 'C:\\me\\.gemini',
    opencode: 'C:\\me\\.config\\opencode',
  });
  expect(scheduledFolders(machine)).toContain('C:\\me\\OneDrive\\Documents\\Claude\\Scheduled');
});

test('a project’s links lead outside only to what Claude would load, and the user’s own anywhere', async () => {
  const { put, link, kept } = setUp([
    'lib/tool/SKILL.md',
    'lib/tool/run.sh',
    'lib/x/guide.md',
    'lib/x/diary.md',
    'private/tax.md',
    'private/key',
  ]);
  put('lib/x/SKILL.md', 'Read [the guide](guide.md).\n');
  link('.claude/skills/tool', 'lib/tool', 'dir');
  link('shop/.claude/skills/x', 'lib/x', 'dir');
  link('shop/.claude/skills/y', 'private', 'dir');
  link('shop/.claude/skills/z/SKILL.md', 'private/key', 'file');
  link('shop/.claude/commands', 'private', 'dir');
  link('shop/.claude/output-styles', 'private', 'dir');
  link('shop/GEMINI.md', 'private/tax.md', 'file');
  expect(Object.keys(await kept()).toSorted()).toEqual([
    '.claude/skills/tool/SKILL.md',
    '.claude/skills/tool/run.sh',
    'shop/.claude/skills/x/SKILL.md',
    'shop/.claude/skills/x/guide.md',
  ]);
});

test.each([
  ['two skills', ['.claude/skills/a', '.claude/skills/b'], ['notice definition-deleted']],
  ['three skills', ['.claude/skills'], ['alert definitions-deleted']],
  [
    'two skills and a command',
    ['.claude/skills/a', '.claude/skills/b', '.claude/commands'],
    ['alert definitions-deleted'],
  ],
  [
    'a script of each skill',
    ['a', 'b', 'c'].map((name) => `.claude/skills/${name}/scripts`),
    ['notice skill-part-deleted'],
  ],
  ['a task with three skills', [TASK], ['notice task-skill-gone']],
  ['a skill of a task that stays', [`${TASK}/.claude/skills/d`], ['notice task-skill-deleted']],
  ['Codex’s folder', ['.codex'], ['alert file-deleted']],
])('removing %s', async (_, removed, expected) => {
  const inTask = skills('d', 'e', 'f').map((name) => `${TASK}/${name}`);
  const { remove, verdicts } = setUp([
    ...skills('a', 'b', 'c'),
    ...inTask,
    '.claude/commands/ship.md',
    '.codex/AGENTS.md',
  ]);
  await verdicts();
  for (const name of removed) remove(name);
  expect(await verdicts()).toEqual(expected);
});

test('a skill that is renamed, updated or outgrows the limit is no alert, but a stub is', async () => {
  const { at, put, verdicts } = setUp(skills('a', 'b', 'c'));
  await verdicts();
  for (const name of ['a', 'b', 'c']) fs.renameSync(at(`.claude/skills/${name}`), at(`.claude/skills/${name}2`));
  await verdicts();
  put('.claude/skills/c2/scripts/run.sh', LARGE);
  expect(await verdicts()).toEqual([]);
  for (const name of skills('a2')) put(name, textOf(`new ${name}`));
  expect((await verdicts()).filter((each) => each.startsWith('alert'))).toEqual([]);
  put('.claude/skills/b2/SKILL.md', 'TODO\n');
  expect(await verdicts()).toContain('alert wording-gone');
});

test('a skill comes back whole, with its modes, and undo takes it away again', async () => {
  const { at, put, remove, machine, incidents } = setUp(skills('a'));
  put('.claude/skills/a/scripts/__init__.py', '');
  await incidents();
  fs.chmodSync(at('.claude/skills/a/scripts/run.sh'), 0o755);
  const { mode } = fs.statSync(at('.claude/skills/a/scripts/run.sh'));
  await incidents();
  remove('.claude/skills');
  const [incident] = await incidents();
  await withEngine(machine, async (_, { api }) => {
    const { operation } = await api.repair({ repair: { kind: 'recover', incident: incident.id } });
    expect(fs.readdirSync(at('.claude/skills/a/scripts')).toSorted()).toEqual(['__init__.py', 'run.sh']);
    expect(fs.statSync(at('.claude/skills/a/scripts/run.sh')).mode).toBe(mode);
    await api.repair({ repair: { kind: 'undo', operation } });
  });
  expect(fs.existsSync(at('.claude/skills/a'))).toBe(false);
});

test('nothing is written into a task’s skill, or through a link into a cache', async () => {
  const { at, link, machine } = setUp([`${TASK}/.claude/skills/a/SKILL.md`, '.claude/plugins/cache/p/SKILL.md']);
  link('.claude/skills/p', '.claude/plugins/cache/p', 'dir');
  await withEngine(machine, (engine) => {
    expect(() => inspectTarget(engine, at(`${TASK}/.claude/skills/a/SKILL.md`))).toThrow('Cowork task');
    expect(() => inspectTarget(engine, at('.claude/skills/p/SKILL.md'))).toThrow('cache');
  });
});

test('folders that appear later are heard of, without their binary files', async () => {
  const { home, at, put, remove } = setUp([]);
  const watching = await Watching.start(home);
  await watching.save(at('.codex/AGENTS.md'), 'one\n');
  await watching.save(at('.claude/skills/a/SKILL.md'), 'two\n');
  put('.claude/skills/a/logo.png', PNG);
  put('.claude/skills/a/.hidden/a.txt');
  await watching.save(at('.claude/skills/a/scripts/deep/run.sh'), 'three\n');
  remove('.claude/skills/a/scripts');
  await watching.stored(at('.claude/skills/a/scripts/deep/run.sh'), null);
  expect(watching.events.filter(({ event }) => event === 'version')).toHaveLength(4);
  expect((await watching.api.status()).problems).toEqual([]);
});

test('a skill that is removed and installed again, or saved through another name, has lost nothing', async () => {
  const { home, at, remove, verdicts } = setUp(skills('a', 'b'));
  const watching = await Watching.start(home);
  const script = at('.claude/skills/b/scripts/run.sh');
  const longer = `${fs.readFileSync(script, 'utf8')}more\n`;
  await watching.save(`${script}.new`, longer);
  fs.renameSync(`${script}.new`, script);
  remove('.claude/skills/a');
  await Promise.all([...skills('a').map(at), `${script}.new`].map((file) => watching.stored(file, null)));
  await Promise.all(skills('a').map((name) => watching.save(at(name), textOf(`new ${name}`))));
  await watching.live.stop();
  expect(await verdicts()).toEqual([]);
});
