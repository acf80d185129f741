import { defineConfig } from 'playwright/test';

export default defineConfig({
  testDir: 'e2e',
  // One app at a time, since they share a tray and a notification daemon.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 90_000,
  expect: { timeout: 15_000 },
});
