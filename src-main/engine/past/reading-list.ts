/** Which transcripts are still to be read. What was read is remembered, so that a pass can be resumed. */
import path from 'node:path';
import { crc32 } from 'node:zlib';
import { STORE_IDS } from '../../../src-shared/domain/stores.ts';
import { namesIn, statOrNull } from '../../system/files.ts';
import type { Work } from '../../system/slices.ts';
import type { Engine } from '../engine.ts';

const TOPIC = 'transcripts-read';

export interface Transcript {
  readonly path: string;
  readonly size: number;
  readonly modifiedAt: number;
  readonly createdAt: number;
}

interface Reading extends Pick<Transcript, 'size' | 'modifiedAt'> {
  /** Stands for the choices that say which files are kept. */
  readonly scope: number;
  /** Checksums of the paths in it that were not kept then. */
  readonly passedOver: readonly number[];
}

export class ReadingList {
  readonly #engine: Engine;
  readonly #scope: number;
  /** Checksums of the paths that had a history when the list was made. */
  #kept: ReadonlySet<number> = new Set();

  constructor(engine: Engine) {
    this.#engine = engine;
    const { extraProjects, retiredProjects, folderPromptExplained } = engine.settings.current;
    this.#scope = crc32(JSON.stringify([STORE_IDS, extraProjects, retiredProjects, folderPromptExplained]));
  }

  /** Newest first. One that has only grown can be left out, where the watcher has seen what it gained. */
  *due({ withGrown }: { readonly withGrown: boolean }): Work<Transcript[]> {
    const { history, locations } = this.#engine;
    this.#kept = new Set(history.files.signatures().map(([file]) => crc32(file)));
    const swept = new Set(history.memos.keys(TOPIC));
    const due: Transcript[] = [];
    for (const file of transcriptsIn(locations.configFolders)) {
      yield;
      const stats = statOrNull(file);
      if (!stats?.isFile()) continue;
      swept.delete(file);
      const reading = history.memos.read(TOPIC, file) as Reading | undefined;
      const hasGrown = reading?.size !== stats.size || reading.modifiedAt !== stats.mtimeMs;
      const showsMore = reading?.scope !== this.#scope || reading.passedOver.some((each) => this.#kept.has(each));
      if (showsMore || (withGrown && hasGrown))
        due.push({ path: file, size: stats.size, modifiedAt: stats.mtimeMs, createdAt: stats.birthtimeMs });
    }
    if (swept.size > 0) history.transaction(() => swept.forEach((file) => history.memos.delete(TOPIC, file)));
    return due.sort((a, b) => b.modifiedAt - a.modifiedAt);
  }

  noteRead({ path: file, size, modifiedAt }: Transcript, passedOver: Iterable<string>): void {
    const { history } = this.#engine;
    // A file that has a history, and was passed over all the same, would have the transcript read at every pass.
    const unknown = Array.from(passedOver, (each) => crc32(each)).filter((each) => !this.#kept.has(each));
    const reading: Reading = { size, modifiedAt, scope: this.#scope, passedOver: unknown };
    history.memos.write(TOPIC, file, reading);
  }
}

function* transcriptsIn(configFolders: readonly string[]): Generator<string> {
  const inside = (folder: string): string[] => namesIn(folder).map((name) => path.join(folder, name));
  const isTranscript = (file: string): boolean => file.endsWith('.jsonl');
  for (const project of configFolders.flatMap((config) => inside(path.join(config, 'projects')))) {
    for (const entry of inside(project)) {
      if (isTranscript(entry)) yield entry;
      else yield* inside(path.join(entry, 'subagents')).filter(isTranscript);
    }
  }
}
