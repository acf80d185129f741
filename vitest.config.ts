import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src-*/**/*.test.ts'],
    setupFiles: process.platform === 'win32' ? ['src-main/testing/windows-setup.ts'] : [],
    execArgv: ['--disable-warning=ExperimentalWarning'],
    // Tests wait for real files and real threads; this only ends one that hangs.
    testTimeout: 30_000,
  },
});
