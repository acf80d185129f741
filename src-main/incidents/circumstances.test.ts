import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { text } from '../testing/home.ts';
import { facts } from '../testing/prose.ts';
import { newHome, scan } from '../testing/watching.ts';

const rules = facts('rules', 20);
const lesson = facts('lesson', 1);
const anHourAgo = new Date(Date.now() - 3_600_000);
const found = async (home, now?) => (await scan(home, now)).map(({ level, rule }) => `${level} ${rule}`);

async function teach(home, file, ...texts) {
  for (const content of texts) {
    home.write(file, content);
    await scan(home);
  }
}

function commitAll(home, folder) {
  home.git(folder, 'add', '-A');
  home.git(folder, 'commit', '-m', 'change');
}

async function repository() {
  const home = newHome();
  const { folder } = home.project('shop');
  const file = path.join(folder, 'CLAUDE.md');
  home.git(folder, 'init', '-b', 'main');
  home.write(file, text(rules));
  commitAll(home, folder);
  await scan(home);
  return { home, folder, file, git: (...args) => home.git(folder, ...args) };
}

describe('git', () => {
  test.each([
    ['staged', [['add', '-A']]],
    ['committed', [['commit', '-am', 'oops']]],
    [
      'committed on a new branch',
      [
        ['commit', '-am', 'oops'],
        ['switch', '-c', 'side'],
      ],
    ],
  ])('a wipe that is %s at once is still a wipe', async (_name, commands) => {
    const { home, file, git } = await repository();
    home.writeAsClaude(file, '');
    for (const command of commands) git(...command);
    expect(await found(home)).toEqual(['alert emptied']);
  });

  test('a deletion that is committed is a loss, and one by git rm is not', async () => {
    const { home, folder, file, git } = await repository();
    git('rm', 'CLAUDE.md');
    expect(await found(home)).toEqual([]);
    git('reset', '--hard');
    await scan(home);
    fs.rmSync(file);
    commitAll(home, folder);
    expect(await found(home)).toEqual(['alert file-deleted']);
  });

  test('an older text is git’s if git wrote it, and not if git only staged it', async () => {
    const { home, folder, file, git } = await repository();
    home.write(file, text(rules, facts('more', 8)));
    commitAll(home, folder);
    await scan(home);
    git('checkout', 'HEAD~', '--', 'CLAUDE.md');
    expect(await found(home)).toEqual([]);
    git('checkout', 'HEAD', '--', 'CLAUDE.md');
    await scan(home);
    home.writeAsSyncTool(file, text(rules));
    git('add', '-A');
    expect(await found(home)).toEqual(['alert earlier-version']);
  });

  test('the stash and the reflog count in the repository of a link’s target', async () => {
    const { home, folder, file, git } = await repository();
    fs.symlinkSync(file, path.join(home.claude, 'CLAUDE.md'));
    await teach(home, file, text(rules), text(rules, facts('more', 8)));
    git('stash');
    expect(await found(home)).toEqual([]);
    git('stash', 'pop');
    commitAll(home, folder);
    await scan(home);
    git('reset', '--hard', 'HEAD~');
    expect(await found(home)).toEqual([]);
  });
});

describe('worktrees', () => {
  async function withWorktree(name) {
    const made = await repository();
    const tree = path.join(made.home.path, 'code', name);
    made.git('worktree', 'add', tree);
    made.home.project(name);
    return { ...made, tree, copy: path.join(tree, 'CLAUDE.md') };
  }

  test.each(['outside', 'shop/.claude/worktrees/nested'])(
    '%s: removal loses only what nothing else has',
    async (name) => {
      const { home, git, tree, copy } = await withWorktree(name);
      home.write(copy, text(rules, facts('committed', 3)));
      commitAll(home, tree);
      await teach(home, copy, text(rules, facts('committed', 3), lesson));
      git('worktree', 'remove', '--force', tree);
      expect(await scan(home)).toMatchObject([
        { level: 'notice', rule: 'worktree-removed', files: [{ lostLines: lesson }] },
      ]);
    },
  );

  test('its notice resolves when the main checkout gets the text', async () => {
    const { home, file, git, tree, copy } = await withWorktree('taught');
    await teach(home, copy, text(rules, lesson));
    git('worktree', 'remove', '--force', tree);
    expect(await found(home)).toEqual(['notice worktree-removed']);
    home.write(file, text(rules, lesson));
    expect(await found(home)).toEqual([]);
  });

  test('a clean one goes without a word', async () => {
    const { home, git, tree } = await withWorktree('clean');
    await scan(home);
    git('worktree', 'remove', tree);
    expect(await found(home)).toEqual([]);
  });

  test('a new one’s copy is no move', async () => {
    const { home, file } = await withWorktree('new');
    home.write(file, '');
    expect(await found(home)).toEqual(['alert emptied']);
  });
});

describe('a link that is replaced by a file', () => {
  async function linked() {
    const home = newHome();
    const link = path.join(home.project('shop').folder, 'CLAUDE.md');
    const target = path.join(home.path, 'dotfiles', 'team.md');
    home.write(target, text(rules));
    fs.symlinkSync(target, link);
    await scan(home);
    return { home, link, target };
  }

  test.each([
    ['the same bytes', text(rules), 'notice link-replaced'],
    ['one more line', text(rules, lesson), 'notice link-replaced'],
    ['an import of the target', text('@~/dotfiles/team.md'), 'notice link-replaced'],
    ['nothing', '', 'alert emptied'],
  ])('with %s', async (_name, content, expected) => {
    const { home, link } = await linked();
    home.writeAsClaude(link, content);
    expect(await found(home)).toEqual([expected]);
  });

  test('stays a notice through edits, until the link is back', async () => {
    const { home, link, target } = await linked();
    home.writeAsClaude(link, text(rules));
    await scan(home);
    await teach(home, link, text(rules, lesson));
    expect(await found(home)).toEqual(['notice link-replaced']);
    home.write(target, text(rules, lesson));
    fs.rmSync(link);
    fs.symlinkSync(target, link);
    expect(await found(home)).toEqual([]);
  });
});

describe('deleting the latest lesson', () => {
  const inNote = (home) => path.join(home.project('shop').memory, 'ci.md');
  const byHand = (home, file) => home.write(file, text(rules));

  test.each([
    ['in a note', inNote],
    ['in Cowork’s shared memory', (home) => home.shared],
    ['in a Cowork project', (home) => path.join(home.account, 'spaces/tax/memory/MEMORY.md')],
  ])('by hand %s is a notice', async (_name, fileIn) => {
    const home = newHome();
    const file = fileIn(home);
    await teach(home, file, text(rules), text(rules, lesson));
    byHand(home, file);
    expect(await found(home)).toEqual(['notice lesson-rejected']);
  });

  test.each([
    ['an old mtime', lesson, (home, file) => home.writeAsSyncTool(file, text(rules))],
    ['a session’s record', lesson, (home, file) => home.session(home.path).write(file, text(rules))],
    ['more than a few lines', facts('lesson', 5), byHand],
    [
      'a conflict copy',
      lesson,
      (home, file) => {
        home.write(file.replace(/\.md$/, '.sync-conflict-20260101-120000.md'), '');
        byHand(home, file);
      },
    ],
  ])('with %s is a rollback', async (_name, taught, takeBack) => {
    const home = newHome();
    const file = inNote(home);
    await teach(home, file, text(rules), text(rules, taught));
    takeBack(home, file);
    expect(await found(home)).toEqual(['alert earlier-version']);
  });

  test('by a task’s copy is a rollback', async () => {
    const home = newHome();
    const task = home.task('Old', text(rules));
    await teach(home, home.shared, text(rules), text(rules, lesson));
    task.writeBack();
    expect(await found(home)).toEqual(['alert earlier-version']);
  });
});

describe('text that reaches another file', () => {
  const names = ['a', 'b', 'c'];
  const merged = text(...names.map((name) => facts(name, 1)));

  async function withNotes() {
    const home = newHome();
    const { memory, index } = home.project('shop');
    const note = (name) => path.join(memory, `${name}.md`);
    for (const name of names)
      home.write(
        note(name),
        text('---', `description: ${facts(`about ${name}`, 1)[0].slice(2)}`, '---', facts(name, 1)),
      );
    await scan(home, anHourAgo.getTime());
    return { home, index, note, removeNotes: () => names.forEach((name) => fs.rmSync(note(name))) };
  }

  test.each([
    [5, []],
    [11, ['alert notes-deleted']],
  ])('%i minutes before the notes are removed', async (minutes, expected) => {
    const { home, note, removeNotes } = await withNotes();
    home.write(note('all'), merged);
    await scan(home, Date.now() - minutes * 60_000);
    removeNotes();
    expect(await found(home)).toEqual(expected);
  });

  test('afterwards resolves the incident', async () => {
    const { home, note, removeNotes } = await withNotes();
    removeNotes();
    expect(await found(home)).toEqual(['alert notes-deleted']);
    home.write(note('all'), merged);
    expect(await found(home, Date.now() + 60_000)).toEqual([]);
  });

  test('an hour before, while Stillkept was off, excuses no wipe', async () => {
    const { home, index, note } = await withNotes();
    await teach(home, index, text(rules));
    home.write(note('copy'), text('# Copy', rules));
    fs.utimesSync(note('copy'), anHourAgo, anHourAgo);
    home.write(index, '');
    expect(await found(home)).toEqual(['alert emptied']);
  });
});

test('a command under another config folder excuses no later wipe', async () => {
  const home = newHome();
  const { index } = home.project('shop');
  await teach(home, index, text(rules));
  home.env.CLAUDE_CONFIG_DIR = path.join(home.path, '.claude-work');
  await scan(home);
  delete home.env.CLAUDE_CONFIG_DIR;
  home.write(index, '');
  expect(await found(home)).toEqual(['alert emptied']);
});

test.each([
  ['deleted', (home) => fs.rmSync(home.desktop, { recursive: true })],
  ['emptied', (home, task) => [task.copy, home.shared].forEach((file) => home.write(file, ''))],
])('no idle task is blamed when Cowork’s files are %s', async (_name, reset) => {
  const home = newHome();
  const task = home.task('Idle', text(rules));
  await teach(home, home.shared, text(rules));
  reset(home, task);
  expect(await scan(home)).toMatchObject([{ level: 'alert', suspects: [] }]);
});

describe('a line that stands twice', () => {
  const repeated = '- Run the whole test suite before every release.';

  test('deleting a fresh lesson that repeats a line is no alert', async () => {
    const home = newHome();
    const { index } = home.project('shop');
    const untaught = text('# Shop', repeated, rules, '# Website', facts('site', 2));
    await teach(home, index, untaught, text(untaught.trimEnd(), repeated));
    home.write(index, untaught);
    expect(await found(home)).toEqual(['notice lesson-rejected']);
  });
});

test('renaming more notes than are compared with each other loses nothing', async () => {
  const home = newHome();
  const { memory } = home.project('shop');
  const names = Array.from({ length: 70 }, (_, i) => `note${i}`);
  for (const name of names) home.write(path.join(memory, `${name}.md`), text(facts(name, 4)));
  await scan(home);
  for (const name of names) {
    fs.rmSync(path.join(memory, `${name}.md`));
    home.write(path.join(memory, `new-${name}.md`), text(facts(name, 4), '- Checked again.'));
  }
  expect(await found(home)).toEqual([]);
});
