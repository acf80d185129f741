/** Hands each clue to the part that learns from it, and builds the layout from what those parts know. */

import path from 'node:path';
import type { Problem } from '../../src-shared/domain/model.ts';
import type { Settings } from '../../src-shared/domain/settings.ts';
import { STORES } from '../../src-shared/domain/stores.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import { isWithin } from '../system/files.ts';
import type { Machine } from '../system/machine.ts';
import { anchorsOf } from './anchors.ts';
import { CoworkPlaces } from './cowork-places.ts';
import { HeldFolders } from './held-folders.ts';
import { ImportedFiles } from './imported-files.ts';
import type { KnownLocations } from './known-locations.ts';
import type { KnownSessions } from './known-sessions.ts';
import { KnownStates } from './known-states.ts';
import { Layout, rootOf } from './layout.ts';
import type { Anchor, Clue, Place } from './layout.ts';
import { importsOf } from './loading/imports.ts';
import type { OpenMemo } from './memo.ts';
import { MemoryFolders } from './memory-folders.ts';
import { ProjectFolders } from './project-folders.ts';
import type { Worktree } from './project-folders.ts';
import { Retirement } from './retirement.ts';
import { configFolder, desktopRoots, stateFile, stateFilesOf } from './roots.ts';
import { SubfolderInstructions } from './subfolder-instructions.ts';
import type { SessionActivity } from './transcripts.ts';
import { wslHomeOf } from './wsl.ts';

const AT_SIGN = 0x40;
const PROJECTS_A_GLANCE = 25;

const CHOICES = [
  'retiredProjects',
  'extraProjects',
  'extraConfigFolders',
  'extraDesktopFolders',
  'chosenFiles',
  'folderPromptExplained',
] as const;
type Choices = Pick<Settings, (typeof CHOICES)[number]>;

export class LocationTracker implements KnownLocations {
  readonly folders: ProjectFolders;
  readonly memoryFolders: MemoryFolders;
  readonly held: HeldFolders;
  readonly #machine: Machine;
  readonly #sessions: KnownSessions;
  readonly #states: KnownStates;
  readonly #imports: ImportedFiles;
  readonly #subfolders: SubfolderInstructions;
  readonly #cowork: CoworkPlaces;
  #layout: Layout | null = null;
  #revision = 0;
  #rootsSeen = '';
  #nextProject = 0;
  #choices: Choices;

  constructor(machine: Machine, open: OpenMemo, sessions: KnownSessions, choices: Choices) {
    const onChange = (): void => this.#invalidateLayout();
    this.#choices = choices;
    this.#machine = machine;
    this.#sessions = sessions;
    this.held = new HeldFolders(machine, open, () => this.#choices.folderPromptExplained);
    this.memoryFolders = new MemoryFolders(open, onChange);
    this.#states = new KnownStates(open, onChange);
    this.#imports = new ImportedFiles(open, (file) => !this.held.covers(file), onChange);
    this.#subfolders = new SubfolderInstructions(machine, open, onChange);
    this.folders = new ProjectFolders(open, {
      held: this.held,
      isInDesktopApp: (folder) => this.#isInDesktopApp(folder),
      onAdd: (folder, { root }) => this.#learnProject(folder, root),
      onChange,
    });
    this.#cowork = new CoworkPlaces(open, sessions.cowork, this.folders, () => this.#revision++);
  }

  get revision(): number {
    return this.#revision;
  }

  get layout(): Layout {
    this.#layout ??= new Layout(this.#anchors(), this.#machine.platform);
    return this.#layout;
  }

  get problems(): Problem[] {
    const roots = this.#roots;
    return [
      ...this.held.problems,
      ...this.#cowork.problems,
      ...this.#states.problemsIn(this.#stateFiles),
      ...this.memoryFolders.problems,
      ...this.#imports.problems(roots),
      ...this.#subfolders.problems(roots),
    ];
  }

  get configFolders(): string[] {
    return [...new Set([configFolder(this.#machine), ...this.#choices.extraConfigFolders])];
  }

  get desktopRoots(): string[] {
    return [...new Set([...desktopRoots(this.#machine), ...this.#choices.extraDesktopFolders])];
  }

  get retirement(): Retirement {
    return new Retirement(this.#choices.retiredProjects, this.folders.all);
  }

  get spaceNames(): KnownLocations['spaceNames'] {
    return this.#cowork.spaceNames;
  }

  worktreeOf(realPath: string): Worktree | undefined {
    return this.folders.worktreeOf(realPath);
  }

  machineOf(file: string): Machine {
    const config = this.configFolders.slice(1).find((folder) => isWithin(folder, file));
    if (!config) return this.#machine;
    return {
      ...this.#machine,
      env: { ...this.#machine.env, CLAUDE_CONFIG_DIR: config, CLAUDE_CODE_PROJECT_DIR_NAME: '' },
    };
  }

  /** True if the places differ, which calls for a scan. */
  choose(choices: Choices): boolean {
    const differs = CHOICES.some((name) => JSON.stringify(choices[name]) !== JSON.stringify(this.#choices[name]));
    this.#choices = choices;
    if (differs) this.#invalidateLayout();
    return differs;
  }

  /** Looks again for what no clue reports: new roots, what git tracks, and importers that have been deleted. */
  reconsider(): void {
    this.#rootsSeen = this.desktopRoots.join();
    this.folders.reconsider(this.#choices.extraProjects, this.retirement);
    this.#learnFromGit(this.folders.all.keys());
    this.#imports.reconsider(this.#roots);
    if (JSON.stringify(this.#anchors()) !== JSON.stringify(this.layout.anchors)) this.#invalidateLayout();
  }

  /** The part of `reconsider` that should not wait, at a fixed cost: new roots, and what git tracks in a few projects in turn. */
  glance(): void {
    if (this.desktopRoots.join() !== this.#rootsSeen) return this.reconsider();
    if (this.#nextProject >= this.folders.all.size) this.#nextProject = 0;
    this.#learnFromGit(this.folders.all.keys().drop(this.#nextProject).take(PROJECTS_A_GLANCE));
    this.#nextProject += PROJECTS_A_GLANCE;
  }

  learn(file: string, clue: Exclude<Clue, 'transcript'>): void {
    if (clue === 'state') this.folders.addNew(this.#states.learn(file));
    else if (clue === 'settings') this.#learnSettings(file);
    else if (clue === 'schedule') this.#sessions.schedules.set(file, true);
    else this.#cowork.learnRecord(file);
  }

  /** Reads one large record that was put off; false when none is left. */
  learnSlowly(): boolean {
    return this.#cowork.learnSlowly();
  }

  /** Returns what the session has done since its transcript was last read. */
  learnTranscript(file: string): SessionActivity | null {
    const { transcripts } = this.#sessions;
    const wasKnown = transcripts.folderOf(file) !== null;
    const activity = transcripts.follow(file);
    const folder = transcripts.folderOf(file);
    if (!folder) return activity;
    if (!wasKnown) this.folders.add(folder);
    this.#subfolders.learn(activity?.loaded ?? [], folder);
    return activity;
  }

  /** A memory file may say where more memory is. `bytes` is null for a deletion. */
  learnFrom(file: string, place: Place, bytes: Uint8Array | null): void {
    if (!bytes) return this.#imports.learnDeleted(file);
    const { format, patterns, holds, isBeyondMemory } = STORES[place.store];
    if (isBeyondMemory) return;
    const root = rootOf(place);
    if (format === 'project-list') this.#cowork.learnSpaces(file, decode(bytes).text);
    // Text may just have moved to a subfolder's file, which must be known before the verdict.
    if (patterns.subfolder && this.folders.all.has(root)) this.#subfolders.learnFromGit(root);
    if (bytes.length === 0 || holds !== 'instructions') return;
    const named = bytes.includes(AT_SIGN) ? importsOf(decode(bytes).text, file, this.#homeOf(file)) : [];
    const imports = named.filter((each) => !this.#isInDesktopApp(each));
    this.#imports.learn(file, place.anchor.kind === 'imported' ? null : root, imports);
  }

  /** Drops what was learnt from a file whose history is erased. */
  forgetFile(file: string): void {
    this.#imports.forget(file);
  }

  addFolder(folder: string): void {
    this.folders.add(folder);
  }

  get #stateFiles(): string[] {
    return [stateFile(this.#machine), ...this.#choices.extraConfigFolders.flatMap(stateFilesOf)];
  }

  get #roots(): Set<string> {
    return new Set(this.layout.anchors.flatMap((anchor) => (anchor.owner ? [] : anchor.path)));
  }

  #learnFromGit(folders: Iterable<string>): void {
    const { retirement } = this;
    for (const folder of folders) if (!retirement.covers(folder)) this.#subfolders.learnFromGit(folder);
  }

  #learnProject(folder: string, root: string): void {
    this.#subfolders.learnFromGit(folder);
    // A worktree takes its local settings from the main checkout, which may not be watched.
    if (!isWithin(root, folder) && !this.held.covers(root))
      this.#learnSettings(path.join(root, '.claude', 'settings.local.json'));
  }

  #learnSettings(file: string): void {
    const isUsers = this.configFolders.includes(path.dirname(file));
    this.memoryFolders.learn(file, { home: this.#homeOf(file), isUsers });
  }

  #homeOf(file: string): string {
    return wslHomeOf(file) ?? this.#machine.home;
  }

  /** A task's own working folder lies inside the desktop app's, where nothing but memory may be entered. */
  #isInDesktopApp(file: string): boolean {
    return this.desktopRoots.some((root) => isWithin(root, file));
  }

  #invalidateLayout(): void {
    this.#layout = null;
    this.#revision++;
  }

  #anchors(): Anchor[] {
    const stateFiles = this.#stateFiles;
    return anchorsOf(this, {
      machine: this.#machine,
      chosenFiles: this.#choices.chosenFiles,
      stateFiles,
      approved: this.#states.approvedIn(stateFiles),
      filesOf: (roots) => [...this.#subfolders.anchors(roots), ...this.#imports.anchors(roots)],
    });
  }
}
