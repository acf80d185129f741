/** Learns from clues where memory lives, and remembers it: a project stays known once seen. */

import path from 'node:path';
import type { Problem } from '../../src-shared/domain/model.ts';
import type { Settings } from '../../src-shared/domain/settings.ts';
import { STORES } from '../../src-shared/domain/stores.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import { isFolder, isWithin, realPathOf, statOrNull } from '../system/files.ts';
import type { Machine } from '../system/machine.ts';
import { anchorsOf } from './anchors.ts';
import type { KnownFolder } from './anchors.ts';
import { HeldFolders } from './held-folders.ts';
import type { KnownLocations, Worktree } from './known-locations.ts';
import type { KnownSessions } from './known-sessions.ts';
import { KnownStates } from './known-states.ts';
import { Layout, rootOf } from './layout.ts';
import type { Anchor, Clue, Place } from './layout.ts';
import { importsOf } from './loading/imports.ts';
import type { Memo, OpenMemo } from './memo.ts';
import { checkoutOf, memoryRootOf } from './project-key.ts';
import { Retirement } from './retirement.ts';
import { configFolder, desktopRoots, stateFile, stateFilesOf } from './roots.ts';
import { ScatteredInstructions } from './scattered-instructions.ts';
import { customMemoryFolder } from './settings.ts';
import { parseSpaces } from './spaces.ts';
import type { SessionActivity } from './transcripts.ts';
import { wslHomeOf } from './wsl.ts';

/** Larger records wait until there is time for them. */
const QUICK_RECORD = 2 ** 18;
const AT_SIGN = 0x40;

const CHOICES = [
  'retiredProjects',
  'extraProjects',
  'extraConfigFolders',
  'extraDesktopFolders',
  'folderPromptExplained',
] as const;
type Choices = Pick<Settings, (typeof CHOICES)[number]>;

export class LocationTracker implements KnownLocations {
  readonly #machine: Machine;
  readonly #sessions: KnownSessions;
  readonly folders: Memo<KnownFolder>;
  /** Custom memory folders, each with the project that chose it. */
  readonly memoryFolders: Memo<{ readonly project: string | null }>;
  /** Cowork projects' names, by their folder under `spaces`. */
  readonly spaceNames: Memo<string>;
  readonly held: HeldFolders;
  readonly #scattered: ScatteredInstructions;
  readonly #states: KnownStates;
  readonly #slowRecords = new Set<string>();
  #layout: Layout | null = null;
  #worktrees: Worktree[] | null = null;
  #revision = 0;
  #choices: Choices;

  constructor(machine: Machine, open: OpenMemo, sessions: KnownSessions, choices: Choices) {
    this.#choices = choices;
    this.#machine = machine;
    this.#sessions = sessions;
    this.folders = open('folders');
    this.memoryFolders = open('memory-folders');
    this.spaceNames = open('space-names');
    this.held = new HeldFolders(machine, open, () => this.#choices.folderPromptExplained);
    this.#states = new KnownStates(open, () => this.#redraw());
    this.#scattered = new ScatteredInstructions(machine, open);
  }

  /** Grows whenever a place or a name changes. */
  get revision(): number {
    return this.#revision;
  }

  get layout(): Layout {
    return (this.#layout ??= new Layout(this.#anchors(), this.#machine.platform));
  }

  get problems(): Problem[] {
    return [...this.held.problems, ...this.#states.problemsIn(this.#stateFiles)];
  }

  get #stateFiles(): string[] {
    return [stateFile(this.#machine), ...this.#choices.extraConfigFolders.flatMap(stateFilesOf)];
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

  /** The innermost known worktree that holds this real path, or did until it was removed. */
  worktreeOf(realPath: string): Worktree | undefined {
    this.#worktrees ??= [...this.folders.all.values()]
      .flatMap(({ root, checkout }) => (checkout && checkout !== root ? { folder: checkout, main: root } : []))
      .sort((a, b) => b.folder.length - a.folder.length);
    return this.#worktrees.find(({ folder }) => isWithin(folder, realPath));
  }

  /** True if the places differ, which calls for a scan. */
  choose(choices: Choices): boolean {
    const differs = CHOICES.some((name) => JSON.stringify(choices[name]) !== JSON.stringify(this.#choices[name]));
    this.#choices = choices;
    if (differs) this.#redraw();
    return differs;
  }

  /** The computer as it looks to the Claude Code that keeps this file. */
  machineOf(file: string): Machine {
    const config = this.configFolders.slice(1).find((folder) => isWithin(folder, file));
    if (!config) return this.#machine;
    return {
      ...this.#machine,
      env: { ...this.#machine.env, CLAUDE_CONFIG_DIR: config, CLAUDE_CODE_PROJECT_DIR_NAME: '' },
    };
  }

  /** Looks again for what rings no bell: roots whose names cannot be known before they exist, and what git tracks. */
  reconsider(): void {
    this.#followHeld();
    this.#learnExtraProjects();
    const { retirement } = this;
    this.#learnCheckouts(retirement);
    for (const folder of this.folders.all.keys()) if (!retirement.covers(folder)) this.#scattered.learnFromGit(folder);
    if (JSON.stringify(this.#anchors()) !== JSON.stringify(this.layout.anchors)) this.#redraw();
  }

  learn(file: string, clue: Exclude<Clue, 'transcript'>): void {
    if (clue === 'state') this.#learnState(file);
    else if (clue === 'settings') this.#learnSettings(file);
    else if (clue === 'schedule') this.#sessions.schedules.set(file, true);
    else {
      this.#sessions.cowork.notice(file);
      if ((statOrNull(file)?.size ?? 0) > QUICK_RECORD) this.#slowRecords.add(file);
      else this.#learnRecord(file);
    }
  }

  /** Reads one large record that was put off; false when none is left. */
  learnSlowly(): boolean {
    const [record] = this.#slowRecords;
    if (record === undefined) return false;
    this.#slowRecords.delete(record);
    this.#learnRecord(record);
    return true;
  }

  /** Returns what the session has done since its transcript was last read. */
  learnTranscript(file: string): SessionActivity | null {
    const wasKnown = this.#sessions.transcripts.folderOf(file) !== null;
    const activity = this.#sessions.transcripts.follow(file);
    const folder = this.#sessions.transcripts.folderOf(file);
    if (folder && !wasKnown) this.addFolder(folder);
    for (const loaded of activity?.loaded ?? [])
      if (folder && this.#scattered.learnInSubfolder(loaded, folder)) this.#redraw();
    return activity;
  }

  /** A memory file may say where more memory is. */
  learnFrom(file: string, place: Place, bytes: Uint8Array | null): void {
    if (!bytes) return;
    const { store } = place;
    if (STORES[store].format === 'project-list') this.#learnSpaces(file, decode(bytes).text);
    // Text may just have moved to a subfolder's file, which must be known before the verdict.
    if (STORES[store].patterns.subfolder && this.folders.all.has(rootOf(place))) {
      if (this.#scattered.learnFromGit(rootOf(place))) this.#redraw();
    }
    if (bytes.length === 0 || STORES[store].holds !== 'instructions') return;
    const named = bytes.includes(AT_SIGN) ? importsOf(decode(bytes).text, file, this.#homeOf(file)) : [];
    const imports = named.filter((each) => !this.#isDesktops(each));
    if (this.#scattered.learnImports(file, place.anchor.kind === 'imported' ? null : rootOf(place), imports))
      this.#redraw();
  }

  /** Drops what was learnt from a file whose history is erased. */
  forgetFile(file: string): void {
    if (this.#scattered.learnImports(file, null, [])) this.#redraw();
  }

  #learnSpaces(file: string, text: string): void {
    for (const space of parseSpaces(text) ?? []) {
      const folder = path.join(path.dirname(file), 'spaces', space.id);
      if (this.spaceNames.all.get(folder) !== space.name) this.#revision++;
      this.spaceNames.set(folder, space.name);
      for (const attached of space.folders) this.addFolder(attached);
    }
  }

  addFolder(folder: string, how: Pick<KnownFolder, 'isExtra'> = {}): void {
    if (!how.isExtra && this.held.hold(folder)) return;
    const known = this.folders.all.get(folder);
    if (known && !isFolder(folder)) return;
    if (!known && this.#isDesktops(folder)) return;
    const root = memoryRootOf(folder);
    const checkout = root === folder ? undefined : (checkoutOf(realPathOf(folder)) ?? root);
    if (known?.root === root && known.checkout === checkout && known.isExtra === how.isExtra) return;
    this.folders.set(folder, { root, ...(checkout && { checkout }), ...how });
    this.#scattered.learnFromGit(folder);
    this.#redraw();
  }

  /** A command may have learnt of folders that the app must not touch yet. */
  #followHeld(): void {
    this.held.release((folder) => this.addFolder(folder));
    for (const [folder, { isExtra }] of this.folders.all)
      if (!isExtra && this.held.hold(folder)) this.folders.delete(folder);
  }

  /** For folders that were learnt before their checkout was remembered. */
  #learnCheckouts(retirement: Retirement): void {
    for (const [folder, { root, checkout, isExtra }] of this.folders.all)
      if (root !== folder && !checkout && !retirement.covers(folder)) this.addFolder(folder, isExtra && { isExtra });
  }

  #learnExtraProjects(): void {
    const { extraProjects } = this.#choices;
    for (const folder of extraProjects) if (!this.#isLearnt(folder)) this.addFolder(folder, { isExtra: true });
    for (const [folder, { isExtra }] of this.folders.all) {
      if (!isExtra || extraProjects.includes(folder)) continue;
      this.folders.delete(folder);
      this.#redraw();
    }
  }

  #isLearnt(folder: string): boolean {
    const known = this.folders.all.get(folder);
    return known !== undefined && !known.isExtra;
  }

  #homeOf(file: string): string {
    return wslHomeOf(file) ?? this.#machine.home;
  }

  /** A task's own working folder lies inside the desktop app's, where nothing but memory may be entered. */
  #isDesktops(file: string): boolean {
    return this.desktopRoots.some((root) => isWithin(root, file));
  }

  #redraw(): void {
    this.#layout = null;
    this.#worktrees = null;
    this.#revision++;
  }

  #anchors(): Anchor[] {
    const anchors = anchorsOf(this, this.#stateFiles);
    const scattered = this.#scattered.anchors(new Set(anchors.map((anchor) => anchor.path)));
    return [...anchors, ...scattered.filter((anchor) => !this.held.covers(anchor.path))];
  }

  #learnState(file: string): void {
    for (const folder of this.#states.learn(file)) if (!this.#isLearnt(folder)) this.addFolder(folder);
  }

  #learnSettings(file: string): void {
    const home = this.#homeOf(file);
    const folder = customMemoryFolder(file, home);
    // The home folder, or one above it, would make every Markdown file on the computer memory.
    if (!folder || this.memoryFolders.all.has(folder) || isWithin(folder, home)) return;
    const isUsers = this.configFolders.includes(path.dirname(file));
    this.memoryFolders.set(folder, { project: isUsers ? null : path.dirname(path.dirname(file)) });
    this.#redraw();
  }

  #learnRecord(file: string): void {
    for (const folder of this.#sessions.cowork.read(file).folders) if (!this.#isLearnt(folder)) this.addFolder(folder);
  }
}
