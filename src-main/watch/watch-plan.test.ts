import { expect, test } from 'vitest';
import { planWatches } from './watch-plan.ts';

function expectPlan(platform, home, pathsByKind, expected) {
  const anchors = Object.entries(pathsByKind).flatMap(([kind, paths]) => paths.map((path) => ({ kind, path })));
  const plan = planWatches({ platform, home }, anchors);
  expect(Object.fromEntries(Object.keys(expected).map((folder) => [folder, plan(folder)]))).toEqual(expected);
}

test('on Linux each folder has a watch of its own', () => {
  const anchors = { config: ['/home/me/.claude'], project: ['/home/me/shop'] };
  expectPlan('linux', '/home/me', anchors, {
    '/': 'watch',
    '/home/me/.claude': 'watch',
    '/home/me/.claude/rules': 'watch',
    '/home/me/shop': 'watch',
  });
});

test('on macOS no watch takes in a whole disk or the home folder, though it be a project', () => {
  const anchors = { config: ['/Users/me/.claude'], project: ['/Users/me', '/Users/me/shop'], memory: ['/Users/me'] };
  expectPlan('darwin', '/Users/me', anchors, {
    '/': 'poll',
    '/Users': 'poll',
    '/Volumes': 'poll',
    '/Users/me': 'poll',
    '/Users/me/.claude': 'recursive',
    '/Users/me/.claude/rules': 'covered',
    '/Users/me/shop': 'watch',
    '/Users/me/shop/.claude': 'recursive',
    '/Users/me/shop/.claude/rules': 'covered',
  });
});

test('on Windows only Claude’s own folders have a handle, though the home folder be a project', () => {
  const anchors = {
    config: ['C:\\Users\\me\\.claude'],
    cowork: ['C:\\Users\\me\\AppData\\sessions'],
    memory: ['D:\\notes'],
    project: ['C:\\Users\\me', 'C:\\Users\\me\\code\\shop', 'C:\\Users\\me\\.claude\\skills'],
  };
  expectPlan('win32', 'C:\\Users\\me', anchors, {
    'C:\\': 'poll',
    'C:\\Users\\me': 'poll',
    'C:\\Users\\me\\code': 'poll',
    'C:\\Users\\me\\code\\shop': 'poll',
    'C:\\Users\\me\\code\\shop\\.claude\\rules': 'poll',
    'C:\\Users\\me\\.claude': 'recursive',
    'C:\\Users\\me\\.claude\\projects': 'covered',
    'C:\\Users\\me\\AppData\\sessions': 'recursive',
    'D:\\notes': 'recursive',
  });
});

test.each([
  ['memory', 'd:\\code\\SHOP\\notes'],
  ['memory', 'D:\\code\\shop'],
  ['memory', 'D:\\code'],
  ['memory', 'E:\\'],
  ['config', 'E:\\'],
  ['config', 'D:\\code\\shop\\config'],
  ['config', '\\\\wsl.localhost\\Ubuntu\\home\\me\\.claude'],
])('on Windows a %s folder at %s is polled', (kind, folder) => {
  expectPlan('win32', 'C:\\Users\\me', { [kind]: [folder], project: ['D:\\code\\shop'] }, { [folder]: 'poll' });
});
