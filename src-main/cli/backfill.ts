import type { Api } from '../../src-shared/api/methods.ts';
import type { Backfilled } from '../../src-shared/api/past-methods.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import type { Command } from './command.ts';
import { withProgress } from './progress.ts';

async function progressLine(api: Api): Promise<string | null> {
  const { state, done, total, versions } = await api.backfillProgress({});
  if (state !== 'running' || total === 0) return null;
  return `Read ${done} of ${count(total, 'transcript')}; ${count(versions, 'version')} so far`;
}

function summaryOf({ versions, files, incidents }: Backfilled): string[] {
  const added = `Rebuilt ${count(versions, 'version')} of ${count(files, 'file')}.`;
  const lost = `Some text was already lost. “stillkept incidents” shows ${count(incidents, 'new notice')}.`;
  return [versions > 0 ? added : 'The transcripts hold no version to add.', ...(incidents > 0 ? [lost] : [])];
}

export const backfillCommands: Readonly<Record<string, Command>> = {
  backfill: {
    summary: 'rebuild earlier versions from Claude Code’s transcripts',
    examples: { backfill: 'safe to repeat' },
    prepare: () => async (api) => {
      const result = await withProgress(
        () => progressLine(api),
        () => api.backfill({}),
      );
      return { json: result, text: summaryOf(result) };
    },
  },
};
