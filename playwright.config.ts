import { defineConfig } from 'playwright/test';

export default defineConfig({
  testDir: 'e2e',
  // One app at a time, since they share a tray and a notification daemon.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  // A shared runner can stall a real desktop. A test that needs its second try is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  timeout: 90_000,
  expect: { timeout: 15_000 },
});
