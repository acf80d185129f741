/** The frequent part of the backing scan. It looks where a miss would matter most, at a cost that has a bound. */
import path from 'node:path';
import type { Anchor, Layout } from '../claude/layout.ts';
import { ancestorsOf, namesIn, realPathOf, signatureOf, statOrNull } from '../system/files.ts';
import type { Work } from '../system/slices.ts';
import type { Coverage } from './coverage.ts';
import type { Poller } from './poller.ts';
import type { Reader } from './reader.ts';
import { identityOf } from './survey.ts';

const RECENT_FILES = 500;
const MOST_PROBLEMS = 100;
const ROOTS: ReadonlySet<Anchor['kind']> = new Set(['config', 'cowork', 'state']);

interface Parts {
  readonly reader: Reader;
  readonly coverage: Coverage;
  readonly poller: Poller;
  readonly read: (file: string) => void;
}

/** A signature ends with the ctime. */
export function changedAtOf(signature: string): number {
  return Number(signature.slice(signature.lastIndexOf(':') + 1)) || 0;
}

export class QuickCheck {
  readonly #parts: Parts;
  readonly #shared = new Set<string>();
  /** The files that changed last, with the times of their changes. */
  #recent = new Map<string, number>();

  constructor(parts: Parts) {
    this.#parts = parts;
    for (const [file, signature] of parts.reader.known) this.noteChange(file, changedAtOf(signature));
  }

  noteShared(file: string): void {
    this.#shared.add(file);
  }

  noteChange(file: string, at: number): void {
    this.#recent.set(file, at);
    if (this.#recent.size > 2 * RECENT_FILES) this.#keepLatest();
  }

  /** Reads what has changed. True if an event should have told of it. */
  *run(layout: Layout): Work<boolean> {
    const { reader, coverage, poller, read } = this.#parts;
    if (this.#recent.size > RECENT_FILES) this.#keepLatest();
    const roots = layout.anchors.filter(({ kind }) => ROOTS.has(kind));
    yield* poller.takeTurn(roots.flatMap((root) => ancestorsOf(realPathOf(root.path))));
    let isDeaf = roots.some((root) => root.kind !== 'state' && this.#wasReplaced(root.path));
    // No event tells that macOS has been told to allow a folder.
    isDeaf ||= coverage.unreadable
      .values()
      .take(MOST_PROBLEMS)
      .some((folder) => namesIn(folder).length > 0);
    for (const file of new Set([
      ...this.#shared,
      ...this.#recent.keys(),
      ...reader.problems.keys().take(MOST_PROBLEMS),
    ])) {
      yield;
      const stats = statOrNull(file);
      const known = reader.known.get(file);
      const hadProblem = reader.problems.has(file);
      if ((!hadProblem && (stats ? signatureOf(stats) : undefined) === known) || !layout.placeOf(file)) continue;
      read(file);
      const hasNews = reader.known.get(file) !== known || reader.problems.has(file) !== hadProblem;
      isDeaf ||= hasNews && !poller.polls(coverage.realOf(path.dirname(file)) ?? '');
    }
    return isDeaf;
  }

  #wasReplaced(root: string): boolean {
    const { coverage } = this.#parts;
    const stats = statOrNull(root);
    const identity = stats?.isDirectory() ? identityOf(stats) : undefined;
    return identity !== coverage.identityOf(root) && !coverage.problems.has(root);
  }

  #keepLatest(): void {
    this.#recent = new Map([...this.#recent].sort((a, b) => b[1] - a[1]).slice(0, RECENT_FILES));
  }
}
