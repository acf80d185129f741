/** What each session has been told, on disk, since a resumed session gets a new server and still remembers. */
import fs from 'node:fs';
import path from 'node:path';
import { dataFolder } from '../../system/data-folder.ts';
import { namesIn, readText, shortHash, statOrNull } from '../../system/files.ts';
import type { Machine } from '../../system/machine.ts';

const FOLDER = 'plugin-told';
const MOST_SESSIONS = 200;

export class Told {
  readonly #file: string;
  readonly #hashes: Set<string>;

  constructor(machine: Machine, session: string) {
    this.#file = path.join(dataFolder(machine), FOLDER, shortHash(session));
    this.#hashes = new Set(readText(this.#file)?.split('\n'));
  }

  has(key: string): boolean {
    return this.#hashes.has(shortHash(key));
  }

  add(keys: readonly string[]): void {
    for (const key of keys) this.#hashes.add(shortHash(key));
    const folder = path.dirname(this.#file);
    try {
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      fs.writeFileSync(this.#file, [...this.#hashes].join('\n'), { mode: 0o600 });
      const oldestFirst = namesIn(folder)
        .map((name) => path.join(folder, name))
        .map((file) => ({ file, at: statOrNull(file)?.mtimeMs ?? 0 }))
        .sort((a, b) => a.at - b.at);
      for (const { file } of oldestFirst.slice(0, -MOST_SESSIONS)) fs.rmSync(file, { force: true });
    } catch {
      // This server still remembers.
    }
  }
}
