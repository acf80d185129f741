import { expect, test } from 'vitest';
import { Layout } from './layout.ts';
import { projectKey } from './project-key.ts';
import { configFolder, desktopRoots, stateFile } from './roots.ts';

const machine = (platform, home, env = {}) => ({ platform, home, env, now: Date.now });

test('the desktop app’s roots on macOS and Linux', () => {
  expect(desktopRoots(machine('darwin', '/Users/me'))).toEqual([
    '/Users/me/Library/Application Support/Claude',
    '/Users/me/Library/Application Support/Claude-3p',
  ]);
  expect(desktopRoots(machine('linux', '/home/me', { XDG_CONFIG_HOME: '/cfg' }))).toEqual([
    '/cfg/Claude',
    '/cfg/Claude-3p',
  ]);
});

test('on Windows, a Store install is found under its package family', () => {
  const list = (folder) => (folder.endsWith('Packages') ? ['Claude_abc', 'Other_xyz'] : []);
  const roots = desktopRoots(machine('win32', 'C:\\Users\\me'), list);
  expect(roots).toContain('C:\\Users\\me\\AppData\\Roaming\\Claude');
  expect(roots.filter((root) => root.includes('Packages'))).toEqual([
    'C:\\Users\\me\\AppData\\Local\\Packages\\Claude_abc\\LocalCache\\Roaming\\Claude',
  ]);
});

test('CLAUDE_CONFIG_DIR moves the config folder and the state file', () => {
  const moved = machine('linux', '/home/me', { CLAUDE_CONFIG_DIR: '/elsewhere' });
  expect([configFolder(moved), stateFile(moved)]).toEqual(['/elsewhere', '/elsewhere/.claude.json']);
});

test('Windows paths find their store in any case', () => {
  const layout = new Layout([{ kind: 'project', path: 'D:\\shop' }], 'win32');
  expect(layout.placeOf('D:\\shop\\.claude\\rules\\api\\Style.MD')).toMatchObject({
    folder: 'D:\\shop\\.claude\\rules',
  });
  expect(layout.placeOf('D:\\shop\\README.md')).toBeNull();
});

test('nothing in a task’s folder is entered but the way to its copy', () => {
  const layout = new Layout([{ kind: 'cowork', path: '/s' }], 'linux');
  const task = '/s/0a0a0a0a/1b1b1b1b/local_1';
  expect(layout.placeOf(`${task}/.claude/CLAUDE.md`)?.store).toBe('cowork-copy');
  for (const other of ['outputs', 'outputs/CLAUDE.md', 'audit.jsonl', '.claude/.credentials.json']) {
    expect(layout.sight(`${task}/${other}`)).toEqual({ place: null, clue: null, leadsOn: false, isInTree: false });
  }
});

test('when the home folder is a project, its .claude/CLAUDE.md is still the user’s', () => {
  const layout = new Layout(
    [
      { kind: 'project', path: '/h' },
      { kind: 'config', path: '/h/.claude' },
    ],
    'linux',
  );
  expect(layout.placeOf('/h/.claude/CLAUDE.md')?.store).toBe('user-instructions');
});

test('a project key has a dash for each code unit that is no letter or digit, and a hash past 200', () => {
  expect(projectKey('/x/é😀_1')).toBe('-x-----1');
  expect(projectKey(`/${'a'.repeat(250)}`)).toMatch(/^-a{199}-[0-9a-z]+$/);
});
