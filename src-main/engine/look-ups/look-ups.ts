/** The history as a model may read it: only the files in its scope, and no part of a key. */
import path from 'node:path';
import type { SearchHit } from '../../../src-shared/api/views.ts';
import type { Id, Incident, MemoryFile, Version } from '../../../src-shared/domain/model.ts';
import { decode } from '../../../src-shared/text/encoding.ts';
import { splitLines } from '../../../src-shared/text/lines.ts';
import type { FileRecord } from '../../history/files.ts';
import { History } from '../../history/history.ts';
import type { VersionRecord } from '../../history/versions.ts';
import { publicVersion } from '../../history/versions.ts';
import { maskSecrets } from '../../secrets/secrets.ts';
import { SettingsFile } from '../../settings/settings-file.ts';
import { dataFolder } from '../../system/data-folder.ts';
import { readRegular, realPathOf, sha256 } from '../../system/files.ts';
import type { Machine } from '../../system/machine.ts';
import { resolvePath } from '../../system/paths.ts';
import { Refusal } from '../../system/refusal.ts';
import { filesInScope } from './scope.ts';

/** A gist is left out: it is cut short, and the start of a key is not known for one. */
export type ListedVersion = Omit<Version, 'gist'>;

export interface OpenLoss extends Pick<Incident, 'id' | 'kind' | 'rule' | 'at'> {
  readonly path: string;
  readonly before: Id;
  readonly lostCount: number;
  readonly lostLines: readonly string[];
}

const MOST_NAMESAKES_NAMED = 10;

export function runLookups<Result>(machine: Machine, folder: string, job: (lookups: Lookups) => Result): Result {
  const history = new History(dataFolder(machine), { readOnly: true });
  try {
    return job(new Lookups(history, machine, folder));
  } finally {
    history.close();
  }
}

export class Lookups {
  readonly allProjects: boolean;
  readonly #history: History;
  readonly #home: string;
  readonly #folder: string;
  readonly #files: ReadonlyMap<Id, FileRecord>;
  readonly #maskedLines = new Map<Id, Map<string, string>>();

  constructor(history: History, machine: Machine, folder: string) {
    this.allProjects = new SettingsFile(dataFolder(machine)).current.lookUpAllProjects;
    this.#history = history;
    this.#home = machine.home;
    this.#folder = folder;
    const files = filesInScope(history, machine, { folder, allProjects: this.allProjects });
    this.#files = new Map(files.map((file) => [file.id, file]));
  }

  /** The lines that hold every word, best first. They must hold them once masked, or a key could be guessed. */
  search(words: readonly string[]): Generator<SearchHit> {
    return this.#history.search.findInFiles(words, [...this.#files.keys()], (hit) =>
      this.#masked(hit.line, hit.version),
    );
  }

  /** By its path, or by the end of its path if only one file has that. */
  file(given: string): MemoryFile {
    const full = resolvePath(
      path.resolve(
        this.#folder,
        given.replace(/^~(?=[\\/])/, () => this.#home),
      ),
    );
    const real = realPathOf(full);
    const files = [...this.#files.values()];
    const exact = files.find((file) => file.path === full) ?? files.find((file) => file.realPath === real);
    if (exact) return exact;
    const namesakes = files.filter((file) => file.path.endsWith(path.sep + path.normalize(given)));
    const [first, second] = namesakes;
    if (!first) throw new Refusal('There is no history of that file among those that you may look up.');
    if (!second) return first;
    const paths = namesakes.slice(0, MOST_NAMESAKES_NAMED).map((file) => file.path);
    throw new Refusal(`Several files have that name. Give a full path, such as: ${paths.join(', ')}`);
  }

  /** Newest first. */
  versions(file: MemoryFile, limit: number): ListedVersion[] {
    return this.#history.versions.allOfFile(file.id, undefined, limit).map(publicVersion);
  }

  text(id: Id): { readonly version: ListedVersion; readonly file: MemoryFile; readonly text: string } {
    const [version] = this.#history.versions.after(id - 1, 1);
    const file = version?.id === id ? this.#files.get(version.fileId) : undefined;
    if (!version || !file) throw new Refusal(`There is no version ${id} among those that you may look up.`);
    return { version: publicVersion(version), file, text: maskSecrets(this.#textOf(version)) };
  }

  /** One for each file of each open incident, newest first. */
  *openLosses(mostLines: number): Generator<OpenLoss> {
    for (const { id, kind, rule, at, files } of this.#history.incidents.allOpen()) {
      for (const { file, before, lostCount, lostLines } of files) {
        if (!this.#files.has(file.id)) continue;
        const lines = kind === 'secret' ? [] : lostLines.slice(0, mostLines).map((line) => this.#masked(line, before));
        yield { id, kind, rule, at, path: file.path, before, lostCount, lostLines: lines };
      }
    }
  }

  /** With no watcher running, a file may have moved on from its latest stored version. */
  isStoredAsItIs(file: MemoryFile): boolean {
    const reading = readRegular(file.path);
    return file.sha256 === (reading.state === 'read' ? sha256(reading.bytes) : null);
  }

  /** Whether the file on disk has this masked line now. */
  holdsNow({ file, line, current }: SearchHit): boolean {
    if (this.isStoredAsItIs(file)) return current;
    const reading = readRegular(file.path);
    const lines = reading.state === 'read' ? splitLines(maskSecrets(decode(reading.bytes).text)) : [];
    return lines.some((each) => each.trim() === line);
  }

  #textOf(version: VersionRecord): string {
    const bytes = this.#history.blobs.get(version.sha256);
    return bytes ? decode(bytes).text : '';
  }

  /** A line of a private key is known for one only within its whole text. */
  #masked(line: string, version: Id): string {
    let lines = this.#maskedLines.get(version);
    if (!lines) {
      const text = this.#textOf(this.#history.versions.get(version));
      const masked = splitLines(maskSecrets(text));
      const changed = splitLines(text).flatMap((each, i) =>
        each === masked[i] ? [] : [[each.trim(), masked[i]?.trim() ?? ''] as const],
      );
      lines = new Map(changed);
      this.#maskedLines.set(version, lines);
    }
    return lines.get(line.trim()) ?? maskSecrets(line.trim());
  }
}
