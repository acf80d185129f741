import { expect, test } from 'vitest';
import { describeIncident } from './incidents.ts';

const file = { id: 1, name: 'CLAUDE.md', project: { id: 1, name: 'shop' } };

function told(fields, loss = {}) {
  const files = [{ file, lostLines: ['a1', 'b2', 'c3'], lostCount: 3, linesBack: [], returnedLines: [], ...loss }];
  const incident = { id: 7, kind: 'wiped', level: 'alert', state: 'open', rule: 'emptied', suspects: [], details: {} };
  return describeIncident({ ...incident, files, ...fields });
}

test('after a partial repair, the summary and the button speak of the rest', () => {
  expect(told({}, { linesBack: [0] })).toMatchObject({
    summary: '2 of 3 lines are still missing.',
    action: { label: 'Bring back the rest' },
  });
  expect(told({ state: 'dismissed' }, { linesBack: [0] }).summary).toBe('3 lines were lost.');
});

test.each([
  ['cut-off', 'shop · CLAUDE.md was cut off'],
  ['wrong-code-page', 'shop · CLAUDE.md was saved in the wrong encoding'],
  ['sentences-gone', 'shop · CLAUDE.md was replaced by other text'],
  ['project-emptied', 'A Cowork project lost its instructions'],
  ['frontmatter-lost', 'shop · CLAUDE.md lost its name or description'],
  ['link-replaced', 'shop · CLAUDE.md was turned from a link into a separate file'],
  ['lesson-rejected', 'New text was taken out of shop · CLAUDE.md'],
])('%s has a title of its own, and a repair', (rule, title) => {
  expect(told({ rule })).toMatchObject({ title, action: { type: 'repair' } });
});

test('a removed worktree does not say that the project is gone, and has no button', () => {
  expect(told({ kind: 'deleted', rule: 'worktree-removed' })).toMatchObject({
    title: 'A worktree of shop was removed',
    action: null,
  });
});

test('a replaced link that lost no text has nothing to bring back', () => {
  expect(told({ rule: 'link-replaced' }, { lostLines: [], lostCount: 0 }).action).toBeNull();
});

test('deleted skills are counted and named as skills, not as files', () => {
  const skill = (name) => [
    { store: 'skills', path: `/me/.claude/skills/${name}/run.sh`, name: `Skill “${name}” · run.sh` },
    { store: 'skills', path: `/me/.claude/skills/${name}/SKILL.md`, name: `Skill “${name}”` },
  ];
  const deleted = (...gone) => {
    const files = gone.map((each, id) => ({ file: { id, ...each }, lostCount: 1, linesBack: [], returnedLines: [] }));
    return told({ kind: 'deleted', rule: 'definition-deleted', files });
  };
  expect(deleted(...skill('a'))).toMatchObject({ title: 'Skill “a” was deleted', action: { label: 'Bring it back' } });
  const command = { store: 'commands', path: '/me/.claude/commands/ship.md', name: 'Command “ship”' };
  expect(deleted(...skill('a'), ...skill('b'), command).title).toBe('2 skills and 1 command were deleted');
});

test('a task’s skill went with its task, and is offered only as a copy', () => {
  const folder = '/me/Claude/local-agent-mode-sessions/a/b/local_c/.claude/skills/a';
  const skill = { id: 2, store: 'skills', path: `${folder}/SKILL.md`, name: 'Skill “a”' };
  const script = { id: 3, store: 'skills', path: `${folder}/run.sh`, name: 'Skill “a” · run.sh' };
  const gone = { kind: 'deleted', level: 'notice', rule: 'task-skill-gone' };
  expect(told(gone, { file: skill })).toMatchObject({
    title: 'Skill “a” went with its Cowork task',
    summary: 'Stillkept has kept it.',
    action: { label: 'Copy to Claude Code' },
  });
  expect(told(gone, { file: script }).title).toBe('Skill “a” · run.sh was deleted');
  expect(told({ rule: 'emptied' }, { file: skill }).action).toBeNull();
});
