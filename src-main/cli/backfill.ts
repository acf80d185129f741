import { setFlagsFromString } from 'node:v8';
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

/**
 * Node frees the native memory of each zstd call only when garbage is next collected, and in a long run V8 would let
 * its young generation grow until thousands of them wait. The engine's thread has a limit for that; a command has none.
 */
function keepYoungGenerationSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
}

export const backfillCommands: Readonly<Record<string, Command>> = {
  backfill: {
    summary: 'rebuild earlier versions from Claude Code’s transcripts',
    examples: { backfill: 'safe to repeat' },
    prepare: () => async (api) => {
      keepYoungGenerationSmall();
      const result = await withProgress(
        () => progressLine(api),
        () => api.backfill({}),
      );
      return { json: result, text: summaryOf(result) };
    },
  },
};
