import { reads, takes } from './method.ts';

/** What one pass over the transcripts has added. */
export interface Backfilled {
  readonly versions: number;
  /** How many files those versions belong to. */
  readonly files: number;
  readonly incidents: number;
}

export interface BackfillProgress extends Backfilled {
  /** `off` is by the setting `rebuildPast`; `stopped` is by request, and can be resumed. */
  readonly state: 'off' | 'idle' | 'running' | 'stopped';
  /** Transcripts that this pass has read, and has to read in all. */
  readonly done: number;
  readonly total: number;
}

export const pastMethods = {
  /** The pass that is running in this process, or else its latest. `changed` is sent as it goes on. */
  backfillProgress: reads({}).returns<BackfillProgress>(),
  /** Starts or resumes a pass, after any that runs, and answers when it has ended or was stopped. */
  backfill: takes({}).returns<Backfilled>(),
  stopBackfill: takes({}).returns<void>(),
};

export type PastMethodName = keyof typeof pastMethods;
