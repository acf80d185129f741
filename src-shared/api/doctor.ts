/** The check-up: memory that is on disk but does not reach Claude, or should not be there. */
import type { Repair } from './repair.ts';

/** Each check with its title, the gravest first. */
export const CHECK_TITLES = {
  secret: 'A key is written in memory',
  'orphaned-memory': 'Memory was left behind',
  'index-overflow': 'The list of notes is too long to load',
  'broken-settings': 'Settings are being ignored',
  'bad-encoding': 'Claude cannot read this properly',
  'key-collision': 'Projects share one memory',
  'import-dropped': 'An import does not load',
  'agents-md-ignored': 'AGENTS.md does not load',
  'sync-conflict': 'A conflict was left unsettled',
  'dead-link': 'Listed notes are missing',
  'unindexed-note': 'Notes that Claude cannot find',
  'index-near-limit': 'The list of notes is nearly full',
  'auto-memory-off': 'Auto memory is switched off',
} as const;
export type Check = keyof typeof CHECK_TITLES;

export interface Offer {
  readonly label: string;
  readonly repair: Repair;
}

/** A folder where stranded memory may belong. */
export interface NewPlace {
  /** What the window sends in place of the path. */
  readonly id: string;
  readonly folder: string;
}

export interface Finding {
  readonly check: Check;
  /** The same for all findings of a kind. A check can have several kinds. */
  readonly title: string;
  readonly path: string;
  /** `cause`, then `advice`. */
  readonly message: string;
  readonly cause: string;
  readonly advice: string;
  /** The file's name and its project's, as a person knows them. */
  readonly name: string;
  readonly project: string | null;
  /** The lines or paths that it is about. Never a key. */
  readonly evidence?: { readonly title: string; readonly lines: readonly string[] };
  /** The best first. */
  readonly offers: readonly Offer[];
  /** For stranded memory: one of its files, and the likeliest places first. */
  readonly stranded?: {
    readonly file: number;
    readonly project?: number;
    readonly suggestions: readonly (NewPlace & { reason: string })[];
  };
}
