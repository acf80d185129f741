/** Playwright's `test`, with a throw-away home and a way to start the app on it. */
import path from 'node:path';
import { test as base, expect } from 'playwright/test';
import { Home } from '../../src-main/testing/home.ts';
import { App } from './app.ts';
import { ClaudeDesktop } from './claude-desktop.ts';
import { Cli } from './cli.ts';
import { environmentOf } from './environment.ts';
import { skipFirstRun } from './first-run.ts';
import type { Env } from './processes.ts';
import { Screen } from './screen.ts';

export { expect };

interface Fixtures {
  home: Home;
  /** Closed until a test opens it. */
  claudeDesktop: ClaudeDesktop;
  env: Env;
  cli: Cli;
  /** Past the first-run screen, unless that is asked for. The test fails if the app's window throws an error. */
  launch: (options?: { firstRun?: boolean; switches?: string[]; env?: Env }) => Promise<App>;
}

export const test = base.extend<Fixtures, { virtualScreen: Screen | null }>({
  virtualScreen: [
    async ({}, provide) => {
      const virtualScreen = await Screen.start();
      await provide(virtualScreen);
      await virtualScreen?.stop();
    },
    { scope: 'worker' },
  ],

  home: async ({}, provide) => {
    const home = new Home();
    await provide(home);
    home.remove();
  },

  claudeDesktop: async ({ home }, provide) => {
    const desktop = new ClaudeDesktop(path.join(home.root, 'apps'));
    await provide(desktop);
    await desktop.close();
  },

  env: ({ home, claudeDesktop, virtualScreen }, provide) => provide(environmentOf(home, claudeDesktop, virtualScreen)),

  cli: ({ env }, provide) => provide(new Cli(env)),

  launch: async ({ home, env, virtualScreen }, provide, info) => {
    const apps: App[] = [];
    const pageErrors: string[] = [];
    await provide(async (options = {}) => {
      if (!options.firstRun) skipFirstRun(home);
      const app = await App.launch({ ...env, ...options.env }, virtualScreen, options.switches);
      app.electron.context().on('weberror', (thrown) => pageErrors.push(thrown.error().message));
      apps.push(app);
      return app;
    });
    for (const app of apps) {
      const failed = info.status !== info.expectedStatus;
      if (failed && app.electron.windows().length > 0) await app.screenshot(info.outputPath('window.png'));
      await app.quit();
    }
    await virtualScreen?.clearNotifications();
    expect(pageErrors).toEqual([]);
  },
});
