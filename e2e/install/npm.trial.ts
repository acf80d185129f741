import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageFolder } from '../../bin/runtime.js';
import { execute, InstalledCommand } from '../../scripts/harness/installed.ts';
import { expect, test as base } from '../../scripts/harness/test.ts';

const NOBODY = { uid: 65_534, gid: 65_534 };

const test = base.extend({
  env: ({ env }, provide) => provide({ ...env, ELECTRON_OVERRIDE_DIST_PATH: undefined }),
});
test.skip(process.platform !== 'linux', 'The app is driven on a Linux desktop of our own.');

const SOURCES = {
  async tarball(folder: string) {
    const { stdout } = await execute('npm', ['pack', '--pack-destination', folder], { cwd: packageFolder });
    return path.join(folder, stdout.trim().split('\n').at(-1)!);
  },
  /** What is committed, which may not be what is in the checkout. */
  async git() {
    const { stdout } = await execute('git', ['rev-parse', 'HEAD'], { cwd: packageFolder });
    return `git+${pathToFileURL(packageFolder).href}#${stdout.trim()}`;
  },
};

const PLACES = {
  local: { flags: [], command: 'node_modules/.bin/stillkept' },
  global: { flags: ['--global'], command: 'bin/stillkept' },
};

/** With no display and no runtime. Resolves the command. */
async function install(folder: string, source: keyof typeof SOURCES, place: keyof typeof PLACES) {
  const { flags, command } = PLACES[place];
  const env = {
    ...process.env,
    DISPLAY: undefined,
    WAYLAND_DISPLAY: undefined,
    ELECTRON_OVERRIDE_DIST_PATH: undefined,
  };
  await execute('npm', ['install', ...flags, '--prefix', folder, await SOURCES[source](folder)], { cwd: folder, env });
  return path.join(folder, command);
}

function inFolderOfItsOwn() {
  const folder = path.join(os.tmpdir(), `stillkept-npm-${crypto.randomUUID()}`);
  test.beforeAll(() => fs.mkdirSync(folder));
  test.afterAll(async () => {
    await execute('chmod', ['-R', 'u+w', folder]);
    fs.rmSync(folder, { recursive: true });
  });
  return folder;
}

for (const source of ['tarball', 'git'] as const) {
  for (const place of ['local', 'global'] as const) {
    test.describe.serial(`a ${place} install from ${source}`, () => {
      const folder = inFolderOfItsOwn();
      let file: string;
      test.beforeAll(async () => void (file = await install(folder, source, place)));

      test('fetches its runtime, starts the app and restores a rollback', async ({ home, env, virtualScreen }) => {
        const command = new InstalledCommand(file, home, env);
        expect((await command.run('--version')).stderr).toContain('Fetching the Electron runtime');
        await command.expectTheAppToRestore(virtualScreen!);
      });

      test('finds that runtime from another home, and watches', async ({ home, env }) => {
        const command = new InstalledCommand(file, home, env);
        expect((await command.run('--version')).stderr).not.toContain('Fetching');
        await command.expectWatchToRestore();
      });
    });
  }
}

test.describe('an install that its user cannot write to', () => {
  const folder = inFolderOfItsOwn();

  test('keeps the runtime in the user’s cache', async ({ home, env }) => {
    const file = await install(folder, 'tarball', 'global');
    await execute('chmod', ['-R', 'a=rX', folder]);
    // Root can write anywhere.
    const isRoot = process.getuid?.() === 0;
    if (isRoot) await execute('chown', ['-R', String(NOBODY.uid), home.root]);
    const command = new InstalledCommand(file, home, env, isRoot ? NOBODY : {});

    expect((await command.run('--version')).stderr).toContain('Fetching the Electron runtime');
    expect(fs.readdirSync(path.join(home.path, '.cache/stillkept-runtime'))).toHaveLength(1);
    expect((await command.run('--version')).stderr).not.toContain('Fetching');
    expect(await command.json('status')).toMatchObject({ watching: false });
  });
});
