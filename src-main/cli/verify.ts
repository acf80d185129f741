import { verificationSummary } from '../../src-shared/wording/verification.ts';
import type { Command } from './command.ts';
import { some } from './format.ts';

const LISTED = 50;

export const verifyCommands: Readonly<Record<string, Command>> = {
  verify: {
    summary: 'check every stored version against its hash',
    examples: { verify: 'exits 1 if any is damaged' },
    prepare: () => async (api) => {
      const result = await api.verify({});
      const damaged = result.damaged.map(({ version, path }) => `version ${version} of ${path}`);
      return {
        json: result,
        text: [verificationSummary(result), ...some(damaged, LISTED, '  ')],
        failed: !result.ok,
      };
    },
  },
};
