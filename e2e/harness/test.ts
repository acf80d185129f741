/** Playwright's `test`, with a throw-away home and a way to start the app on it. */
import path from 'node:path';
import { test as base, expect } from 'playwright/test';
import { Home } from '../../src-main/testing/home.ts';
import { App } from './app.ts';
import { ClaudeDesktop } from './claude-desktop.ts';
import { Cli } from './cli.ts';
import { environmentOf } from './environment.ts';
import type { Env } from './processes.ts';
import { Screen } from './screen.ts';

export { expect };

interface Fixtures {
  home: Home;
  /** Closed until a test opens it. */
  claudeDesktop: ClaudeDesktop;
  env: Env;
  cli: Cli;
  /** The test fails if the app's window throws an error. */
  launch: () => Promise<App>;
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

  launch: async ({ env, virtualScreen }, provide, info) => {
    const apps: App[] = [];
    const pageErrors: string[] = [];
    await provide(async () => {
      const app = await App.launch(env, virtualScreen);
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
