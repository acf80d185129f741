/** What is known of Claude's sessions: Cowork's tasks and schedules, and Claude Code's transcripts. */
import { CoworkSessions } from './cowork-sessions.ts';
import type { Memo, OpenMemo } from './memo.ts';
import { Transcripts } from './transcripts.ts';

export interface KnownSessions {
  readonly cowork: CoworkSessions;
  readonly transcripts: Transcripts;
  /** The `scheduled-tasks.json` of each account. */
  readonly schedules: Memo<true>;
}

export function openKnownSessions(open: OpenMemo, platform: NodeJS.Platform): KnownSessions {
  return {
    cowork: new CoworkSessions(open('cowork-sessions')),
    transcripts: new Transcripts(open('transcripts'), platform),
    schedules: open('schedules'),
  };
}
