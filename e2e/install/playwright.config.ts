import { defineConfig } from 'playwright/test';
import config from '../../playwright.config.ts';

// These trials download packages and the runtime, so `npm test` leaves them out.
export default defineConfig(config, { testDir: '.', testMatch: '*.trial.ts', timeout: 600_000 });
