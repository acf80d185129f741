/** The user's choices. They live in `settings.json` beside the history, and apply at once. See docs/settings.md. */
import * as z from 'zod/mini';
import type { IncidentKind } from './model.ts';

/** The kinds of incident that can be an alert, and so can notify. */
export const ALERT_KINDS = [
  'rollback',
  'stale-overwrite',
  'wiped',
  'deleted',
  'index-overflow',
  'desktop-closed',
  'desktop-not-started',
  'approval-waiting',
  'bridge-down',
] as const satisfies readonly IncidentKind[];
export type AlertKind = (typeof ALERT_KINDS)[number];

/** What the window may change directly. */
export const preferencesSchema = z.strictObject({
  /** The first-run screen shows until this is set. */
  firstRunDone: z.boolean(),
  /** Until this is set, the app stays out of the folders that macOS would ask the user about. */
  folderPromptExplained: z.boolean(),
  /** Past this many megabytes, old versions are thinned. */
  storageCapMb: z.int().check(z.gte(1)),
  /** Earlier versions are rebuilt from Claude Code's transcripts. */
  rebuildPast: z.boolean(),
  /** Claude may look up the history of every project, and not only of the one that it works in. */
  lookUpAllProjects: z.boolean(),
  /** Once a week, a notification says how many lessons wait in Review. */
  weeklyReview: z.boolean(),
  /** These are still recorded and shown. */
  silencedAlerts: z.array(z.enum(ALERT_KINDS)),
  /** How long the desktop app may be closed before that is an alert. */
  desktopGraceSeconds: z.int().check(z.gte(1), z.lte(3600)),
  /** From this hour until morning, a closed desktop app raises no alert. */
  desktopQuietFromHour: z.nullable(z.int().check(z.gte(0), z.lte(23))),
  /** A closed desktop app alerts only if a scheduled task would be missed. */
  desktopOnlyIfTaskDue: z.boolean(),
  pausedUntil: z.nullable(z.union([z.literal('resumed'), z.iso.datetime({ offset: true })])),
  theme: z.enum(['system', 'light', 'dark']),
});

const fullPath = z.string().check(
  z.regex(/^(?:\/|[A-Za-z]:[\\/]|\\\\)/),
  z.refine((text) => !text.includes('\0')),
);

/** Paths, which come from the history or from the system's own dialog, and never from the window. */
const pathsShape = {
  mutedFiles: z.array(fullPath),
  /** Each project's folder, or else the folder that holds its memory folder. */
  retiredProjects: z.array(fullPath),
  extraProjects: z.array(fullPath),
  extraConfigFolders: z.array(fullPath),
  extraDesktopFolders: z.array(fullPath),
  /** Single files that the user asked to keep, wherever they are. */
  chosenFiles: z.array(fullPath),
  desktopExecutable: z.nullable(fullPath),
  backupFolder: z.nullable(fullPath),
};

export const settingsSchema = z.object({ ...preferencesSchema.shape, ...pathsShape });
export type Settings = z.infer<typeof settingsSchema>;

export const PATH_LISTS = [
  'mutedFiles',
  'retiredProjects',
  'extraProjects',
  'extraConfigFolders',
  'extraDesktopFolders',
  'chosenFiles',
] as const;
export type PathList = (typeof PATH_LISTS)[number];

export const DEFAULT_SETTINGS: Settings = {
  firstRunDone: false,
  folderPromptExplained: false,
  storageCapMb: 1000,
  rebuildPast: true,
  lookUpAllProjects: false,
  weeklyReview: false,
  silencedAlerts: [],
  desktopGraceSeconds: 5,
  desktopQuietFromHour: null,
  desktopOnlyIfTaskDue: false,
  pausedUntil: null,
  theme: 'system',
  mutedFiles: [],
  retiredProjects: [],
  extraProjects: [],
  extraConfigFolders: [],
  extraDesktopFolders: [],
  chosenFiles: [],
  desktopExecutable: null,
  backupFolder: null,
};

/** Each follows "must be". */
export const EXPECTED: Readonly<Record<keyof Settings, string>> = {
  firstRunDone: 'true or false',
  folderPromptExplained: 'true or false',
  storageCapMb: 'a whole number, 1 or more',
  rebuildPast: 'true or false',
  lookUpAllProjects: 'true or false',
  weeklyReview: 'true or false',
  silencedAlerts: `a list out of ${ALERT_KINDS.join(', ')}`,
  desktopGraceSeconds: 'a whole number from 1 to 3600',
  desktopQuietFromHour: 'an hour from 0 to 23, or null',
  desktopOnlyIfTaskDue: 'true or false',
  pausedUntil: 'a time such as "2030-01-31T08:00:00Z", "resumed" or null',
  theme: '"system", "light" or "dark"',
  mutedFiles: 'a list of full paths',
  retiredProjects: 'a list of full paths',
  extraProjects: 'a list of full paths',
  extraConfigFolders: 'a list of full paths',
  extraDesktopFolders: 'a list of full paths',
  chosenFiles: 'a list of full paths',
  desktopExecutable: 'a full path, or null',
  backupFolder: 'a full path, or null',
};

/** What can be chosen in the system's own dialog. */
export const PICKABLE = ['project', 'claude-folder', 'desktop-executable', 'file'] as const;
export type Pickable = (typeof PICKABLE)[number];

export interface ListedPath {
  /** What the window sends in place of the path. */
  readonly id: string;
  readonly list: PathList;
  readonly name: string;
  readonly shortPath: string;
  readonly isFound: boolean;
}

/** A folder of Claude Code's that was found in the home folder, and is not watched. */
export type OfferedFolder = Pick<ListedPath, 'id' | 'shortPath'>;

export interface ChosenPaths {
  readonly listed: readonly ListedPath[];
  /** Claude Code’s `settings.json` files that are not kept. */
  readonly offeredSettings: readonly Pick<ListedPath, 'id' | 'shortPath'>[];
  /** The ids of the retired projects. */
  readonly retired: readonly number[];
  readonly desktopExecutable: { readonly shortPath: string; readonly isFromEnvironment: boolean } | null;
}
