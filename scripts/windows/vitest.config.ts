import { mergeConfig } from 'vitest/config';
import unitTests from '../../vitest.config.ts';

export default mergeConfig(unitTests, {
  test: {
    include: ['scripts/windows/*.test.ts'],
    reporters: ['./scripts/windows/reporter.js'],
    // Otherwise it could not be told which file stalled.
    fileParallelism: false,
    // Loading the modules anew takes Wine several seconds for each file.
    isolate: false,
    restoreMocks: true,
  },
});
