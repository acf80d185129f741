/** Learns from clues where memory lives, and remembers it: a project stays known once seen. */
import path from 'node:path';
import { asObject, isFolder, isWithin, parseObject, readText, statOrNull } from '../files.ts';
import type { Machine } from '../machine.ts';
import { CoworkSessions } from './cowork-sessions.ts';
import { Layout } from './layout.ts';
import type { Anchor, Clue } from './layout.ts';
import type { Memo, OpenMemo } from './memo.ts';
import { memoryRootOf } from './project-key.ts';
import { configFolder, desktopRoots, SESSIONS_FOLDER, stateFile } from './roots.ts';
import { customMemoryFolder } from './settings.ts';
import { absolutePaths, parseSpaces } from './spaces.ts';
import { launchFolderOf } from './transcripts.ts';

const LARGEST_STATE_FILE = 128 * 2 ** 20;
/** Larger records wait until there is time for them. */
const QUICK_RECORD = 2 ** 18;

export interface KnownFolder {
  /** The folder whose memory it reads: itself, or its repository. */
  readonly root: string;
}

export class Atlas {
  readonly machine: Machine;
  readonly sessions: CoworkSessions;
  readonly folders: Memo<KnownFolder>;
  /** Custom memory folders, each with the project that chose it. */
  readonly memoryFolders: Memo<{ readonly project: string | null }>;
  /** Cowork projects' names, by their folder under `spaces`. */
  readonly spaceNames: Memo<string>;
  /** The `scheduled-tasks.json` of each account. */
  readonly schedules: Memo<true>;
  readonly #launches: Memo<string>;
  readonly #slowRecords = new Set<string>();
  #layout: Layout | null = null;
  #revision = 0;

  constructor(machine: Machine, open: OpenMemo) {
    this.machine = machine;
    this.sessions = new CoworkSessions(open('cowork-sessions'));
    this.folders = open('folders');
    this.memoryFolders = open('memory-folders');
    this.spaceNames = open('space-names');
    this.schedules = open('schedules');
    this.#launches = open('launch-folders');
  }

  /** Grows whenever a place or a name changes. */
  get revision(): number {
    return this.#revision;
  }

  get layout(): Layout {
    return (this.#layout ??= new Layout(this.#anchors(), this.machine.platform));
  }

  get configFolders(): string[] {
    return [configFolder(this.machine)];
  }

  get desktopRoots(): string[] {
    return desktopRoots(this.machine);
  }

  /** Looks again for roots whose names cannot be known before they exist. */
  reconsider(): void {
    if (JSON.stringify(this.#anchors()) !== JSON.stringify(this.layout.anchors)) this.#redraw();
  }

  learn(file: string, clue: Clue): void {
    if (clue === 'state') this.#learnState(file);
    else if (clue === 'settings') this.#learnSettings(file);
    else if (clue === 'transcript') this.#learnTranscript(file);
    else if (clue === 'schedule') this.schedules.set(file, true);
    else {
      this.sessions.notice(file);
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

  learnSpaces(file: string, text: string): void {
    for (const space of parseSpaces(text) ?? []) {
      const folder = path.join(path.dirname(file), 'spaces', space.id);
      if (this.spaceNames.all.get(folder) !== space.name) this.#revision++;
      this.spaceNames.set(folder, space.name);
      for (const attached of space.folders) this.addFolder(attached);
    }
  }

  addFolder(folder: string): void {
    const known = this.folders.all.get(folder);
    if (known && !isFolder(folder)) return;
    // A task's own working folder lies inside the desktop app's, where nothing but memory may be entered.
    if (!known && this.desktopRoots.some((root) => isWithin(root, folder))) return;
    const root = memoryRootOf(folder);
    if (known?.root === root) return;
    this.folders.set(folder, { root });
    this.#redraw();
  }

  #redraw(): void {
    this.#layout = null;
    this.#revision++;
  }

  #anchors(): Anchor[] {
    const of = (kind: Anchor['kind'], paths: Iterable<string>): Anchor[] =>
      Array.from(new Set(paths), (each) => ({ kind, path: each }));
    return [
      ...of('config', this.configFolders),
      ...of('state', [stateFile(this.machine)]),
      ...of(
        'cowork',
        this.desktopRoots.map((root) => path.join(root, SESSIONS_FOLDER)),
      ),
      ...of('project', this.folders.all.keys()),
      ...of('memory', this.memoryFolders.all.keys()),
    ];
  }

  #learnState(file: string): void {
    const projects = asObject(parseObject(readText(file, LARGEST_STATE_FILE))?.projects) ?? {};
    for (const folder of absolutePaths(Object.keys(projects)))
      if (!this.folders.all.has(folder)) this.addFolder(folder);
  }

  #learnSettings(file: string): void {
    const folder = customMemoryFolder(file, this.machine.home);
    // The home folder, or one above it, would make every Markdown file on the computer memory.
    if (!folder || this.memoryFolders.all.has(folder) || isWithin(folder, this.machine.home)) return;
    const isUsers = this.configFolders.includes(path.dirname(file));
    this.memoryFolders.set(folder, { project: isUsers ? null : path.dirname(path.dirname(file)) });
    this.#redraw();
  }

  #learnTranscript(file: string): void {
    const folder = this.#launches.all.has(file) ? null : launchFolderOf(file);
    if (!folder) return;
    this.#launches.set(file, folder);
    this.addFolder(folder);
  }

  #learnRecord(file: string): void {
    for (const folder of this.sessions.read(file).folders) if (!this.folders.all.has(folder)) this.addFolder(folder);
  }
}
