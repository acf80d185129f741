/**
 * Every method that a front end can call. Adding one touches this table and its handler.
 * Only `mainOnly` methods take paths, so the window cannot name a file that Stillkept does not already keep.
 */
import * as z from 'zod/mini';
import type { Loading, ProjectLoading } from '../domain/loading.ts';
import type { Note, NoteSummary, ProjectFolders, SavedSkills, StoreMap, WorkFolder } from '../domain/memory.ts';
import type { BackedUp, DesktopState, Id, Incident, MemoryFile, Project, Status, Version } from '../domain/model.ts';
import { PATH_LISTS, PICKABLE, preferencesSchema } from '../domain/settings.ts';
import type { ChosenPaths, OfferedFolder, Settings } from '../domain/settings.ts';
import type { Exported } from '../domain/storage.ts';
import { STORE_IDS } from '../domain/stores.ts';
import type { Locale } from '../wording/locale.ts';
import { backupMethods, importMethods } from './backup-methods.ts';
import { blameMethods } from './blame-methods.ts';
import { commandMethods } from './command-methods.ts';
import { connectionMethods } from './connection-methods.ts';
import type { Finding, NewPlace } from './doctor.ts';
import { editingMethods } from './editing-methods.ts';
import { SMALL_ALERT_CHOICES } from './first-run.ts';
import type { FirstRun, Reach, SmallAlert } from './first-run.ts';
import { forgetMethods } from './forget-methods.ts';
import { id, index, pageSize, reads, takes } from './method.ts';
import { movingMethods } from './moving-methods.ts';
import { pastMethods } from './past-methods.ts';
import { repair } from './repair.ts';
import { reviewMethods } from './review-methods.ts';
import type { ViewName } from './view-names.ts';
import type {
  CoworkAccount,
  DayActivity,
  Diff,
  OperationSummary,
  Outcome,
  Preview,
  SearchHit,
  TimelinePage,
  Verification,
  VersionText,
} from './views.ts';
import { skillsToSave, windowMethods } from './window-methods.ts';

const LONGEST_QUERY = 1000;

const filter = z.object({ project: z.optional(id), store: z.optional(z.enum(STORE_IDS)), file: z.optional(id) });
/** Session copies are left out unless the filter names their store or one of them. */
export type Filter = z.infer<typeof filter>;

export const engineMethods = {
  ...backupMethods,
  ...blameMethods,
  ...commandMethods,
  ...connectionMethods,
  ...editingMethods,
  ...forgetMethods,
  ...importMethods,
  ...pastMethods,
  ...reviewMethods,
  ...windowMethods,
  /** Not a read: only under the `work` lock can one safely test whether a watcher runs. */
  status: takes({}).returns<Status>(),
  projects: reads({}).returns<readonly Project[]>(),
  storeMap: reads({}).returns<StoreMap>(),
  projectFolders: reads({}).returns<readonly ProjectFolders[]>(),
  workFolders: reads({}).returns<readonly WorkFolder[]>(),
  /** Without a project, the notes that belong to none. */
  notes: reads({ project: z.optional(id) }).returns<readonly NoteSummary[]>(),
  note: reads({ file: id }).returns<Note>(),
  /** Deleted files are included. */
  files: reads({ filter }).returns<readonly MemoryFile[]>(),
  timeline: reads({ filter, before: z.optional(id), limit: pageSize }).returns<TimelinePage>(),
  /** The last 30 days, oldest first. */
  activity: reads({ filter }).returns<readonly DayActivity[]>(),
  /** Newest first. */
  versions: reads({ file: id, before: z.optional(id), limit: pageSize }).returns<readonly Version[]>(),
  text: reads({ version: id }).returns<VersionText>(),
  /** Without `from`, compares with the file's previous version. */
  compare: reads({ from: z.optional(id), to: id }).returns<Diff>(),
  /** Newest first: all that are open, and with `closed` the latest 200 others too. */
  incidents: reads({ closed: z.optional(z.boolean()) }).returns<readonly Incident[]>(),
  incident: reads({ incident: id }).returns<Incident>(),
  dismiss: takes({ incident: id }).returns<Incident>(),
  preview: takes({ repair }).returns<Preview>(),
  repair: takes({ repair, token: z.optional(z.string()) }).returns<Outcome>(),
  undo: takes({ operation: id }).returns<Outcome>(),
  /** Stillkept's own writes, newest first. */
  operations: reads({ limit: z.optional(pageSize) }).returns<readonly OperationSummary[]>(),
  guard: takes({ file: id, on: z.boolean() }).returns<MemoryFile>(),
  tasks: reads({}).returns<readonly CoworkAccount[]>(),
  /** By words and by exact text, best first. The last word may be unfinished. A line of many task copies is given once. */
  search: reads({
    text: z.string().check(z.maxLength(LONGEST_QUERY)),
    project: z.optional(id),
    limit: pageSize,
  }).returns<readonly SearchHit[]>(),
  /** `folder` is a place in the answer's `folders`; without it, the project's own folder. */
  loads: reads({ project: id, folder: z.optional(index) }).returns<ProjectLoading>(),
  doctor: reads({}).returns<readonly Finding[]>(),
  /** The known projects that stranded memory can be relinked to. */
  newPlaces: takes({}).returns<readonly NewPlace[]>(),
  addPlace: takes({ folder: z.string() }, { mainOnly: true }).returns<NewPlace>(),
  exportTo: takes({ folder: z.string() }, { mainOnly: true }).returns<Exported>(),
  verify: takes({}).returns<Verification>(),
  settings: reads({}).returns<Settings>(),
  changeSettings: takes({ change: z.partial(preferencesSchema) }).returns<Settings>(),
  chosenPaths: reads({}).returns<ChosenPaths>(),
  mute: takes({ file: id, on: z.boolean() }).returns<void>(),
  retire: takes({ project: id }).returns<void>(),
  addPicked: takes({ what: z.enum(PICKABLE), path: z.string() }, { mainOnly: true }).returns<void>(),
  offeredFolders: reads({}).returns<OfferedFolder[]>(),
  addOffered: takes({ id: z.hash('sha256') }).returns<void>(),
  unlist: takes({ list: z.enum(PATH_LISTS), id: z.hash('sha256') }).returns<void>(),
  resetDesktopExecutable: takes({}).returns<Settings>(),
};

/** All that the small alert window may ask. */
export const smallWindowMethods = {
  /** Newest first. */
  smallAlerts: takes({}).returns<readonly SmallAlert[]>(),
  answerSmallAlert: takes({ key: z.string(), choice: z.enum(SMALL_ALERT_CHOICES) }).returns<void>(),
};

const welcomeMethods = {
  ...smallWindowMethods,
  firstRun: takes({}).returns<FirstRun>(),
  /** The user has read why macOS will ask for access to folders. */
  continueToFolders: takes({}).returns<void>(),
  finishFirstRun: takes({}).returns<void>(),
  reach: takes({}).returns<Reach>(),
  startAtLogin: takes({ on: z.boolean() }).returns<void>(),
  testNotification: takes({}).returns<void>(),
};
export type WelcomeMethodName = keyof typeof welcomeMethods;

/** What only Electron's main process can do. */
export const appMethods = {
  ...movingMethods,
  ...welcomeMethods,
  /** The window has drawn itself and listens for events. */
  windowReady: takes({}).returns<DisplayContext>(),
  reveal: takes({ file: id }).returns<void>(),
  /** Asks for any folder with the system's own dialog. Null if that is cancelled. */
  loadsInChosenFolder: takes({}).returns<Loading | null>(),
  /** Asks the user for a project's folder; null if they cancel. */
  pickPlace: takes({}).returns<NewPlace | null>(),
  /** Asks the user for a folder; null if they cancel. */
  backUpToChosenFolder: takes({}).returns<BackedUp | null>(),
  /** Asks the user for a folder; null if they cancel. */
  exportToChosenFolder: takes({}).returns<Exported | null>(),
  /** Asks the user for a folder; null if they cancel. */
  saveSkillsToChosenFolder: takes(skillsToSave).returns<SavedSkills | null>(),
  /** Asks the user for a folder or a program, and adds it to the settings unless they cancel. */
  pickForSettings: takes({ what: z.enum(PICKABLE) }).returns<void>(),
  showLogs: takes({}).returns<void>(),
  copyDiagnostics: takes({}).returns<void>(),
  openInEditor: takes({ file: id }).returns<void>(),
  openDesktop: takes({}).returns<void>(),
  copyText: takes({ text: z.string() }).returns<void>(),
};

export const methods = { ...engineMethods, ...appMethods };

export type MethodName = keyof typeof methods;
export type EngineMethodName = keyof typeof engineMethods;
export type AppMethodName = keyof typeof appMethods;
export type Input<Name extends MethodName> = z.infer<(typeof methods)[Name]['input']>;
export type Result<Name extends MethodName> = NonNullable<(typeof methods)[Name]['result']>['type'];

export type Handlers<Names extends MethodName> = {
  readonly [Name in Names]: (input: Input<Name>) => Result<Name> | Promise<Result<Name>>;
};
export type ReadMethodName = {
  [Name in EngineMethodName]: (typeof engineMethods)[Name]['isRead'] extends true ? Name : never;
}[EngineMethodName];

/** The engine as a front end sees it. */
export type Api<Names extends EngineMethodName = EngineMethodName> = {
  readonly [Name in Names]: (input: Input<Name>) => Promise<Result<Name>>;
};
export type Caller<Names extends MethodName> = <Name extends Names>(
  name: Name,
  input: Input<Name>,
) => Promise<Result<Name>>;

/** An error crosses a thread or the bridge as its message, which is written for a person. */
export type Reply = { readonly value: unknown } | { readonly error: string };

/** The events of `stillkept watch --json`. */
export type WatchEvent =
  | { readonly event: 'ready'; readonly files: number }
  | { readonly event: 'version'; readonly id: Id; readonly path: string; readonly sha256: string | null }
  | { readonly event: 'desktop'; readonly state: DesktopState }
  | ({ readonly event: 'incident' } & Incident);

export type EngineEvent =
  | WatchEvent
  /** Some answer may now differ. Sent for everything, in bursts at most ten times a second. */
  | { readonly event: 'changed' }
  /** Changes are kept late, or with null, promptly again. */
  | { readonly event: 'degraded'; readonly cause: string | null }
  /** The engine is not watching; unless `final`, it is started again and `ready` follows. Calls fail meanwhile. */
  | { readonly event: 'stopped'; readonly cause: string; readonly final: boolean };

/** Where the tray or a notification sends the window. */
export type Destination =
  | { readonly view: Exclude<ViewName, 'timeline' | 'alerts'> | 'search' | 'manual' }
  | { readonly view: 'timeline'; readonly version?: Id }
  /** With `repair`, the window starts the incident's repair as if its button had been pressed. */
  | { readonly view: 'alerts'; readonly incident?: Id; readonly repair?: boolean };

export type WindowEvent =
  | Extract<EngineEvent, { event: 'changed' | 'stopped' | 'ready' }>
  | { readonly event: 'navigate'; readonly to: Destination }
  /** The user is back, after a start, a wake or a click on the tray, and may have missed an alert. */
  | { readonly event: 'returned' };

/** What the window needs to write dates, numbers and paths as the user knows them. */
export interface DisplayContext {
  readonly locale: Locale;
  readonly home: string;
}

/** What the preload script puts on `window.stillkept`. */
export interface Bridge {
  call(name: MethodName, input: unknown): Promise<Reply>;
  onEvent(listener: (event: WindowEvent) => void): void;
}
