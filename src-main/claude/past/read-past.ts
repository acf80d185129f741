/** Reads the earlier states of kept files out of one transcript. */
import type { Sighting } from './sighting.ts';

export interface PastQuery {
  /** `<config>/projects/<key>/<session>.jsonl`, or `<session>/subagents/agent-<id>.jsonl` beside it. */
  readonly transcript: string;
  /** Asked once for each absolute path that the transcript names, whether or not the file still exists. */
  readonly isKept: (file: string) => boolean;
  readonly platform: NodeJS.Platform;
}

export interface PastStep {
  /** In the order of the transcript; mostly empty. */
  readonly sightings: readonly Sighting[];
  /** How many bytes of the transcript have been read. */
  readonly offset: number;
}

/**
 * Yields after each short stretch, and may be abandoned at any step. It always starts at the beginning, since an edit
 * is replayed on text from earlier records; a transcript that has grown gives the same sightings again, then more.
 */
export function* readPast(_query: PastQuery): Generator<PastStep, void> {
  yield { sightings: [], offset: 0 };
}
