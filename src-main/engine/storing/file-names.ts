/** Keeps the names and projects of the stored files true to what is known of the locations. */

import type { Place } from '../../claude/layout.ts';
import { namerFor } from '../../claude/naming.ts';
import type { FileName, Namer } from '../../claude/naming.ts';
import { configFolder, desktopRoots } from '../../claude/roots.ts';
import { noteEarlierLinks } from '../../history/links.ts';
import { OUT_OF_SIGHT } from '../../history/record.ts';
import type { Engine } from '../engine.ts';

export class FileNames {
  readonly #engine: Engine;
  #cached: { readonly revision: number; readonly namer: Namer } | null = null;
  #updatedAtRevision = -1;
  #hasProvisional = false;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  get areOutdated(): boolean {
    return this.#hasProvisional || this.#updatedAtRevision !== this.#engine.locations.revision;
  }

  get hasProvisional(): boolean {
    return this.#hasProvisional;
  }

  /** A clue that is still unread may name the file's project or task, so no project is made up for it meanwhile. */
  ofNewFile(path: string, place: Place, { cluesWait }: { readonly cluesWait: boolean }): FileName {
    const name = this.#namer(path, place);
    if (!cluesWait || name.project?.folder) return name;
    this.#hasProvisional = true;
    return { ...name, project: null };
  }

  update(): void {
    if (!this.areOutdated) return;
    const { locations, history, machine } = this.#engine;
    history.transaction(() => {
      const dropped = history.files.renameAll((path) => {
        const place = locations.layout.placeOf(path);
        return place && { store: place.store, ...this.#namer(path, place) };
      });
      const roots = JSON.stringify([configFolder(machine), ...desktopRoots(machine)]);
      const hasOtherRoots = history.memos.read(OUT_OF_SIGHT, 'roots') !== roots;
      for (const file of dropped) history.memos.write(OUT_OF_SIGHT, String(file), hasOtherRoots);
      if (hasOtherRoots) history.memos.write(OUT_OF_SIGHT, 'roots', roots);
      noteEarlierLinks(history);
    });
    this.#updatedAtRevision = locations.revision;
    this.#hasProvisional = false;
  }

  clearCache(): void {
    this.#cached = null;
  }

  get #namer(): Namer {
    const { machine, locations, sessions } = this.#engine;
    if (this.#cached?.revision !== locations.revision)
      this.#cached = { revision: locations.revision, namer: namerFor(machine, locations, sessions) };
    return this.#cached.namer;
  }
}
