/** The Markdown files that instructions import, for as long as they do. */
import { IMPORT_HOPS } from '../../src-shared/domain/loading.ts';
import type { Problem } from '../../src-shared/domain/model.ts';
import { isFolder, isGone, statOrNull } from '../system/files.ts';
import { isMarkdownName } from '../system/paths.ts';
import type { Anchor } from './layout.ts';
import type { Memo, OpenMemo } from './memo.ts';

/** For each project, or folder of Claude's. */
const MOST_IMPORTS = 1000;

interface Importer {
  /** The root that it belongs to; null if it is itself only imported. */
  readonly owner: string | null;
  readonly imports: readonly string[];
  /** Those of the imports that have been seen to exist. */
  readonly found?: readonly string[];
}

interface Reach {
  readonly files: ReadonlySet<string>;
  /** The importer at which the limit was reached. */
  readonly cutAt?: string;
}

export class ImportedFiles {
  readonly #importers: Memo<Importer>;
  readonly #mayLookAt: (file: string) => boolean;
  readonly #onChange: () => void;

  constructor(open: OpenMemo, mayLookAt: (file: string) => boolean, onChange: () => void) {
    this.#importers = open('importers');
    this.#mayLookAt = mayLookAt;
    this.#onChange = onChange;
  }

  /** Only those that hang from one of `roots`. A file that two of them import has an anchor for each. */
  anchors(roots: ReadonlySet<string>): Anchor[] {
    return [...this.#reachOf(roots)].flatMap(([owner, { files }]) =>
      Array.from(files, (file): Anchor => ({ kind: 'imported', path: file, owner })),
    );
  }

  problems(roots: ReadonlySet<string>): Problem[] {
    const message = `Some of this file’s imports are not kept, because Stillkept follows only ${MOST_IMPORTS.toLocaleString('en')} for each project.`;
    return [...this.#reachOf(roots).values()].flatMap(({ cutAt }) => (cutAt ? { path: cutAt, message } : []));
  }

  learn(file: string, owner: string | null, named: readonly string[]): void {
    // One more than the limit, which shows that it was passed.
    const imports = named.filter(isMarkdownName).slice(0, MOST_IMPORTS + 1);
    this.#set(file, { owner, imports, found: this.#foundAmong(imports, this.#importers.all.get(file)?.found) });
  }

  /** Only the imports that went with it stay known, so that their deletion is seen and can be undone. */
  learnDeleted(file: string): void {
    const importer = this.#importers.all.get(file);
    if (!importer) return;
    const gone = (importer.found ?? []).filter((each) => this.#isGone(each));
    this.#set(file, { owner: importer.owner, imports: gone, found: gone });
  }

  forget(file: string): void {
    this.#set(file, { owner: null, imports: [] });
  }

  /** Finds the importers that have been deleted. Those whose whole root is missing may be on a drive that will return. */
  reconsider(roots: ReadonlySet<string>): void {
    for (const [owner, { files }] of this.#reachOf(roots)) {
      if (!this.#mayLookAt(owner) || !isFolder(owner)) continue;
      for (const file of files) this.#recheck(file);
    }
    for (const [file, { owner }] of this.#importers.all)
      if (owner && roots.has(owner) && this.#mayLookAt(owner) && isFolder(owner)) this.#recheck(file);
  }

  #recheck(file: string): void {
    const importer = this.#importers.all.get(file);
    if (!importer) return;
    if (this.#isGone(file)) this.learnDeleted(file);
    else this.#set(file, { ...importer, found: this.#foundAmong(importer.imports, importer.found) });
  }

  #isGone(file: string): boolean {
    return this.#mayLookAt(file) && isGone(file);
  }

  #foundAmong(imports: readonly string[], earlier: readonly string[] = []): string[] {
    const found = new Set(earlier);
    return imports.filter((file) => found.has(file) || (this.#mayLookAt(file) && statOrNull(file)));
  }

  #set(file: string, importer: Importer): void {
    const before = this.#importers.all.get(file);
    if (importer.imports.length > 0) this.#importers.set(file, importer);
    else this.#importers.delete(file);
    const after = this.#importers.all.get(file);
    if (after?.owner !== before?.owner || String(after?.imports) !== String(before?.imports)) this.#onChange();
  }

  #reachOf(roots: ReadonlySet<string>): Map<string, Reach> {
    const byOwner = Map.groupBy(this.#importers.all.keys(), (file) => this.#importers.all.get(file)?.owner);
    const reach = new Map<string, Reach>();
    for (const [owner, importers] of byOwner) if (owner && roots.has(owner)) reach.set(owner, this.#follow(importers));
    return reach;
  }

  #follow(start: readonly string[]): Reach {
    const files = new Set<string>();
    let importers = start;
    for (let hops = 0; hops < IMPORT_HOPS; hops++) {
      const next: string[] = [];
      for (const importer of importers) {
        for (const file of this.#importers.all.get(importer)?.imports ?? []) {
          if (files.has(file)) continue;
          if (files.size === MOST_IMPORTS) return { files, cutAt: importer };
          files.add(file);
          next.push(file);
        }
      }
      importers = next;
    }
    return { files };
  }
}
