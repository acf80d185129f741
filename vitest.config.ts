import os from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src-*/**/*.test.ts'],
    setupFiles: process.platform === 'win32' ? ['src-main/testing/windows-setup.ts'] : [],
    execArgv: ['--disable-warning=ExperimentalWarning'],
    // The default leaves one core free, which on two cores is half of them, and these tests mostly wait.
    maxWorkers: os.availableParallelism(),
    // Tests wait for real files and real threads; this only ends one that hangs.
    testTimeout: 30_000,
  },
});
