import { defineConfig } from 'playwright/test';
import { Screen } from './scripts/harness/screen.ts';

export default defineConfig({
  testDir: 'e2e',
  // Each worker has a virtual desktop of its own. On the user's, apps would share a tray and a notification daemon.
  workers: Screen.isAvailable ? 2 : 1,
  forbidOnly: Boolean(process.env.CI),
  // A shared runner can stall a real desktop. A test that needs its second try is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  timeout: 90_000,
  expect: { timeout: 15_000 },
});
