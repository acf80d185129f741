import { expect, test } from 'vitest';
import { withFileName } from './failure.ts';

const files = [
  { path: '/a/1f/9c/memory/CLAUDE.md', name: 'Cowork shared memory', project: null },
  { path: '/a/shop/CLAUDE.md', name: 'CLAUDE.md', project: { id: 1, name: '$& shop' } },
];

test.each([
  [
    'Cannot write /a/1f/9c/memory/CLAUDE.md, because it is read-only.',
    'Cannot write Cowork shared memory, because it is read-only.',
  ],
  [
    'Cannot write /a/shop/CLAUDE.md, because it is a link to /a/.bashrc.',
    'Cannot write $& shop · CLAUDE.md, because it is a link to /a/.bashrc.',
  ],
  ['Cannot read C:\\a\\new note.md, because it is locked.', 'Cannot read new note.md, because it is locked.'],
  ['/a/1f/9c/memory/CLAUDE.md has changed.', 'Cowork shared memory has changed.'],
  [
    'Cannot write to the history in /a/b, because it is full.',
    'Cannot write to the history in /a/b, because it is full.',
  ],
])('%s', (message, shown) => {
  expect(withFileName(message, files)).toBe(shown);
});
