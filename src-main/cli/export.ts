import { describeExport } from '../../src-shared/domain/storage.ts';
import type { Command } from './command.ts';

export const exportCommands: Readonly<Record<string, Command>> = {
  export: {
    summary: 'write every version as a plain file, with a manifest',
    takes: '<dir>',
    examples: { 'export ~/memory-export': 'into a new folder' },
    prepare:
      ([folder = '']) =>
      async (api) => {
        const exported = await api.exportTo({ folder });
        return { json: exported, text: describeExport(exported), failed: exported.damaged > 0 };
      },
  },
};
