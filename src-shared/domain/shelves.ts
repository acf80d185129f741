/** The Memory map, in plain words. Each store's entry in `stores.ts` says on which card its files are counted. */

export const REGIONS = {
  cloud: 'In the cloud',
  cowork: 'On this computer, for Cowork',
  both: 'In a project’s folder, for both',
  code: 'On this computer, for Claude Code',
  other: 'On this computer, beyond Claude',
} as const;
export type Region = keyof typeof REGIONS;

/** One kind of memory, as a person thinks of it. */
export interface Card {
  readonly region: Region;
  readonly name: string;
  readonly holds: string;
  readonly readBy: string;
}

/** In the order of the map. Those in the cloud have no store. */
export const CARDS = {
  conversation: {
    region: 'cloud',
    name: 'The conversation',
    holds: 'What was said in it.',
    readBy: 'Nobody, once it ends',
  },
  userMemory: { region: 'cloud', name: 'User memory', holds: 'What it knows of you.', readBy: 'All but Claude Code' },
  preferences: {
    region: 'cloud',
    name: 'Standing preferences',
    holds: 'Your account’s settings.',
    readBy: 'Every session',
  },
  projectMemory: {
    region: 'cowork',
    name: 'Project memory',
    holds: 'Notes that Cowork takes in a project.',
    readBy: 'Cowork, in that project',
  },
  sharedMemory: {
    region: 'cowork',
    name: 'Shared memory',
    holds: 'Instructions and notes for every task.',
    readBy: 'Cowork tasks on this computer',
  },
  taskSkills: {
    region: 'cowork',
    name: 'Skills made in a task',
    holds: 'They go when their task does.',
    readBy: 'That Cowork task only',
  },
  coworkSchedule: {
    region: 'cowork',
    name: 'Cowork’s scheduled tasks',
    holds: 'The prompt that each one runs.',
    readBy: 'That scheduled task',
  },
  projectInstructions: {
    region: 'both',
    name: 'Project instructions',
    holds: 'The one place where the two meet.',
    readBy: 'Cowork and Claude Code',
  },
  codeMemory: {
    region: 'code',
    name: 'Claude Code memory',
    holds: 'Notes that it takes by itself: auto memory.',
    readBy: 'Claude Code only',
  },
  yourInstructions: {
    region: 'code',
    name: 'Your instructions',
    holds: 'What you tell it once, for every session.',
    readBy: 'Claude Code only',
  },
  rules: { region: 'code', name: 'Rules', holds: 'Instructions by topic or kind of file.', readBy: 'Claude Code only' },
  notebooks: {
    region: 'code',
    name: 'Subagent notebooks',
    holds: 'Notes that a specialist agent keeps.',
    readBy: 'That subagent only',
  },
  skills: { region: 'code', name: 'Skills', holds: 'How to do a job, with its scripts.', readBy: 'Claude Code only' },
  agents: { region: 'code', name: 'Subagents', holds: 'What each specialist is told.', readBy: 'Claude Code only' },
  commands: {
    region: 'code',
    name: 'Commands and styles',
    holds: 'Saved prompts and output styles.',
    readBy: 'Claude Code only',
  },
  codeSchedule: {
    region: 'code',
    name: 'Claude Code’s scheduled tasks',
    holds: 'The prompt that each one runs.',
    readBy: 'That scheduled task',
  },
  otherAgents: {
    region: 'other',
    name: 'Other agents',
    holds: 'Their instructions, and Gemini’s memory.',
    readBy: 'Codex, Gemini CLI or OpenCode',
  },
  chosen: {
    region: 'other',
    name: 'Files that you chose',
    holds: 'Anything else that you asked to keep.',
    readBy: 'Whatever uses them',
  },
} as const satisfies Record<string, Card>;

/** In the order of a card's rows. */
export const SCOPES = {
  user: 'For all projects',
  project: 'Per project',
  local: 'Per project, only yours',
  task: 'Per task',
} as const;

/** Some of a store's files: a row on a card, and a heading in a list of notes. Those of one card and scope share a row. */
export interface Shelf {
  readonly name: string;
  readonly card: Card;
  readonly scope: keyof typeof SCOPES;
  /** Where its files lie. `<config>` and `<desktop>` are the folders of Claude Code and of the desktop app. */
  readonly where: string;
  /** Which files, if not all that no earlier shelf of the store took. `path` and `name` are written with `/`. */
  readonly takes?: (file: { readonly path: string; readonly name: string; readonly isInProject: boolean }) => boolean;
}
