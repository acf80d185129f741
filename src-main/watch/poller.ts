/** Stands in for a watch where none may be held: it compares a folder with how it last was, and reports the same events. */
import path from 'node:path';
import type { Anchor } from '../claude/layout.ts';
import { projectKeys } from '../claude/project-key.ts';
import { ancestorsOf, namesIn, signatureOf, statOrNull } from '../system/files.ts';
import type { Work } from '../system/slices.ts';
import { identityOf } from './survey.ts';

const ACTIVE_POLL_MS = 1000;
/** Transcripts are appended to many times a second. */
const SHORTEST_PAUSE_MS = 200;
/** A network drive that has gone holds up each call, and with it the whole thread. */
const STALL = { ms: 2000, restMs: 5 * 60_000 };
const ACTIVE_FOR_MS = 30 * 60_000;
/** Of the projects in use, and again of those just found, since a first launch finds them all. */
const MOST_ACTIVE = 32;
const FOLDERS_A_TURN = 200;
const OWNERS: ReadonlySet<Anchor['kind']> = new Set(['project', 'parent', 'config', 'cowork']);

interface PollListener {
  matters(folder: string, name: string): boolean;
  changed(folder: string, name: string): void;
}

interface Polled {
  readonly identity: string;
  stamps: ReadonlyMap<string, string>;
}

export class Poller {
  readonly #listener: PollListener;
  /** The longest unpolled first. */
  readonly #polled = new Map<string, Polled>();
  readonly #usedAt = new Map<string, number>();
  readonly #foundAt = new Map<string, number>();
  readonly #stalledAt = new Map<string | undefined, number>();
  #owners = new Map<string, Anchor['kind']>();
  #projectsByKey = new Map<string, string>();
  #foldersByOwner = new Map<string | undefined, string[]>();
  #chosenFolders: string[] = [];
  #timer: NodeJS.Timeout | undefined;
  #dueAt = Infinity;
  #polledAt = -Infinity;

  constructor(listener: PollListener) {
    this.#listener = listener;
  }

  /** The anchors have real paths. Those of the first call were known before, and are not just found. */
  follow(anchors: readonly Anchor[]): void {
    const projects = anchors.filter(({ kind }) => kind === 'project').map((anchor) => anchor.path);
    const found = this.#owners.size > 0 ? projects.filter((each) => this.#owners.get(each) !== 'project') : [];
    for (const project of found) this.#foundAt.set(project, Date.now());
    this.#owners = new Map(anchors.filter(({ kind }) => OWNERS.has(kind)).map((anchor) => [anchor.path, anchor.kind]));
    this.#chosenFolders = anchors.filter(({ kind }) => kind === 'chosen').map((anchor) => path.dirname(anchor.path));
    this.#projectsByKey = new Map(
      projects.flatMap((project) => projectKeys(project).map((key) => [key.toLowerCase(), project] as const)),
    );
  }

  /** Polls exactly these folders, given with their identities. Returns those that were not polled before. */
  pollOnly(folders: ReadonlyMap<string, string>): string[] {
    for (const [folder, { identity }] of this.#polled)
      if (folders.get(folder) !== identity) this.#polled.delete(folder);
    const fresh = [...folders].filter(([folder]) => !this.#polled.has(folder));
    for (const [folder, identity] of fresh) this.#polled.set(folder, { identity, stamps: this.#stampsOf(folder) });
    this.#foldersByOwner = Map.groupBy(folders.keys(), (folder) => this.#ownerOf(folder));
    this.#pollIn(ACTIVE_POLL_MS);
    return fresh.map(([folder]) => folder);
  }

  polls(folder: string): boolean {
    return this.#polled.has(folder);
  }

  /** Claude may just have changed the project's files. */
  noteTranscript(transcript: string, at?: number): void {
    if (this.#projectsByKey.size === 0) return;
    const project = this.#projectsByKey.get(path.basename(path.dirname(transcript)).toLowerCase());
    if (this.#noteUse(project, at ?? Date.now())) this.#pollIn(this.#polledAt + SHORTEST_PAUSE_MS - performance.now());
  }

  noteChange(realFile: string, at: number): void {
    if (this.#owners.size > 0 && this.#noteUse(this.#ownerOf(realFile), at)) this.#pollIn(ACTIVE_POLL_MS);
  }

  /** Polls these folders, and then those whose turn it is. */
  *takeTurn(first: readonly string[]): Work<void> {
    for (const folder of new Set([...first, ...this.#polled.keys().take(FOLDERS_A_TURN)])) {
      this.#poll(folder);
      yield;
    }
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#polled.clear();
  }

  #ownerOf(file: string): string | undefined {
    return [file, ...ancestorsOf(file)].find((each) => this.#owners.has(each));
  }

  #noteUse(owner: string | undefined, at: number): boolean {
    if (owner === undefined || Date.now() - at > ACTIVE_FOR_MS) return false;
    const kind = this.#owners.get(owner);
    if (kind !== 'project' && kind !== 'parent') return false;
    this.#usedAt.set(owner, Math.max(at, this.#usedAt.get(owner) ?? at));
    return true;
  }

  /** A session loads from the folders above its project too. */
  #activeFolders(): Set<string> {
    const active = [...stillActive(this.#usedAt), ...stillActive(this.#foundAt)];
    // On macOS a project has a watch, and the folders above it are left to the scan.
    const owners = active.flatMap((owner) => (this.#polled.has(owner) ? [owner, ...ancestorsOf(owner)] : []));
    // No transcript tells when a file that the user chose is in use.
    const chosen = this.#chosenFolders.filter((folder) => this.#polled.has(folder));
    return new Set([...owners.flatMap((owner) => this.#foldersByOwner.get(owner) ?? []), ...chosen]);
  }

  #pollIn(delay: number): void {
    const dueAt = performance.now() + delay;
    if (this.#polled.size === 0 || dueAt >= this.#dueAt) return;
    clearTimeout(this.#timer);
    this.#dueAt = dueAt;
    this.#timer = setTimeout(() => this.#pollActive(), Math.max(0, delay));
  }

  #pollActive(): void {
    this.#dueAt = Infinity;
    this.#polledAt = performance.now();
    const folders = this.#activeFolders();
    for (const folder of folders) this.#poll(folder);
    if (folders.size > 0) this.#pollIn(ACTIVE_POLL_MS);
  }

  #poll(folder: string): void {
    const polled = this.#polled.get(folder);
    if (!polled) return;
    const owner = this.#ownerOf(folder);
    const start = performance.now();
    this.#polled.delete(folder);
    this.#polled.set(folder, polled);
    if (start - (this.#stalledAt.get(owner) ?? -Infinity) < STALL.restMs) return;
    const before = polled.stamps;
    polled.stamps = this.#stampsOf(folder);
    if (performance.now() - start > STALL.ms) this.#stalledAt.set(owner, performance.now());
    for (const name of new Set([...before.keys(), ...polled.stamps.keys()]))
      if (before.get(name) !== polled.stamps.get(name)) this.#listener.changed(folder, name);
  }

  /** It lists the folder each time, because FAT and many cloud drives do not date their folders. */
  #stampsOf(folder: string): Map<string, string> {
    const stamps = new Map<string, string>();
    for (const name of namesIn(folder)) {
      const stats = this.#listener.matters(folder, name) && statOrNull(path.join(folder, name));
      if (stats) stamps.set(name, stats.isDirectory() ? identityOf(stats) : signatureOf(stats));
    }
    return stamps;
  }
}

function stillActive(times: Map<string, number>): string[] {
  const latest = [...times].sort((a, b) => b[1] - a[1]);
  for (const [rank, [owner, at]] of latest.entries())
    if (rank >= MOST_ACTIVE || Date.now() - at > ACTIVE_FOR_MS) times.delete(owner);
  return [...times.keys()];
}
