import { expect, test } from 'vitest';
import { refuseIfUnsound } from './soundness.ts';

const write = (before, after, store = 'project-instructions') => {
  const target = { path: '/shop/CLAUDE.md', store, bytes: Buffer.from(before) };
  return () => refuseIfUnsound({ kind: 'share', writes: [{ target, bytes: Buffer.from(after) }] });
};

test.each([
  ['a code block', '```\nmake\n```\n', '```\nmake\n'],
  ['a comment', '<!--\nnote\n-->\n', '<!--\nnote\n'],
  ['the settings at its top', '---\nname: a\n---\ntext\n', '---\nname: a\ntext\n'],
  ['its import of style.md', '@style.md\n', '```\n@style.md\n```\n'],
])('a write that would break %s is refused', (what, before, after) => {
  expect(write(before, after)).toThrow(what);
});

test('a project list must stay JSON', () => {
  expect(write('{"spaces":[]}', '{"spaces":[', 'cowork-projects')).toThrow('valid JSON');
});

test('a flaw that was there before, and an import that is taken out, are no harm', () => {
  expect(write('```\nmake\n', '# Build\n```\nmake\n')).not.toThrow();
  expect(write('@style.md\ntext\n', 'text\n')).not.toThrow();
});
