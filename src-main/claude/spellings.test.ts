import path from 'node:path';
import { expect, test } from 'vitest';
import { resolvePath } from '../system/paths.ts';
import { needs } from '../testing/lacks.ts';
import { newHome } from '../testing/watching.ts';
import { loadsFor } from './loading/loads.ts';
import { projectKey, projectKeys } from './project-key.ts';
import { configFolder, desktopRoots, stateFile } from './roots.ts';
import { absolutePaths } from './spaces.ts';

test('a Windows path gets one spelling, whatever its drive letter and slashes', () => {
  const spellings = ['c:/code/shop', 'c:\\code\\shop\\', 'C:/code\\shop', 'C:\\code\\shop'];
  expect(new Set(absolutePaths(spellings, '', 'win32'))).toEqual(new Set(['C:\\code\\shop']));
  expect(resolvePath('//server/share/shop', 'win32')).toBe('\\\\server\\share\\shop');
  for (const platform of ['linux', 'darwin']) expect(resolvePath('/c:/Shop', platform)).toBe('/c:/Shop');
});

test('so do the folders that the environment names', () => {
  const machine = {
    platform: 'win32',
    home: 'C:\\Users\\u',
    env: { CLAUDE_CONFIG_DIR: 'd:/claude', APPDATA: 'd:/app' },
  };
  expect(configFolder(machine)).toBe('D:\\claude');
  expect(stateFile(machine)).toBe('D:\\claude\\.claude.json');
  expect(desktopRoots(machine, () => [])).toContain('D:\\app\\Claude');
});

test('a long project is known by the key of either drive letter', () => {
  const rest = `:\\${'deep\\'.repeat(50)}shop`;
  expect(projectKeys(`C${rest}`, 'win32')).toContain(projectKey(`c${rest}`, 'win32'));
});

test.each([
  ['darwin', '-caf-'],
  ['linux', '-cafe-'],
  ['win32', '-cafe-'],
])('on %s, a name with a separate accent has the key %s', (platform, key) => {
  expect(projectKey('/café'.normalize('NFD'), platform)).toBe(key);
});

test('on macOS, a project’s key, approval and exclusions use its composed name', () => {
  needs('POSIX paths');
  const home = newHome();
  const name = path.join(home.path, '회의 café').normalize('NFC');
  const onDisk = name.normalize('NFD');
  home.write(path.join(onDisk, 'CLAUDE.md'), '@~/outside.md\n');
  home.write(path.join(onDisk, 'CLAUDE.local.md'), 'Mine.\n');
  home.write(path.join(home.path, 'outside.md'), 'Shared.\n');
  home.write(
    path.join(home.claude, 'settings.json'),
    JSON.stringify({ claudeMdExcludes: [`${name}/CLAUDE.local.md`] }),
  );
  home.write(
    path.join(home.path, '.claude.json'),
    JSON.stringify({ projects: { [name]: { hasClaudeMdExternalIncludesApproved: true } } }),
  );
  const { files, memoryDir } = loadsFor({ ...home.machine(), platform: 'darwin' }, onDisk);
  expect(memoryDir).toMatch(/-home----caf-\/memory$/);
  expect(files.map((file) => path.basename(file.path))).toEqual(['CLAUDE.md', 'outside.md']);
});
