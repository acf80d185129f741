/** What each `.claude.json` said when it was last read, or why it said nothing. */
import type { Problem } from '../../src-shared/domain/model.ts';
import { signatureOf, statOrNull } from '../system/files.ts';
import type { Memo, OpenMemo } from './memo.ts';
import { absolutePaths } from './spaces.ts';
import { readState } from './state-file.ts';

/** A file that changed more recently than this may be half-written. */
const SLOW_WRITE_MS = 100;

export class KnownStates {
  readonly #approved: Memo<readonly string[]>;
  readonly #broken: Memo<{ readonly signature: string; readonly cause: string }>;
  readonly #onChange: () => void;

  constructor(open: OpenMemo, onChange: () => void) {
    this.#approved = open('approved-projects');
    this.#broken = open('broken-states');
    this.#onChange = onChange;
  }

  /** Returns the project folders that the file names. A broken one leaves its approvals as they were. */
  learn(file: string): string[] {
    const stats = statOrNull(file);
    const state = readState(file);
    const before = this.#summaryOf(file);
    if (typeof state === 'string') {
      this.#broken.set(file, { signature: stats ? signatureOf(stats) : '', cause: state });
    } else {
      this.#broken.delete(file);
      this.#approved.set(file, absolutePaths(state.approved, file));
    }
    if (this.#summaryOf(file) !== before) this.#onChange();
    return typeof state === 'string' ? [] : absolutePaths(state.projects, file);
  }

  approvedIn(files: readonly string[]): Set<string> {
    return new Set(files.flatMap((file) => this.#approved.all.get(file) ?? []));
  }

  problemsIn(files: readonly string[]): Problem[] {
    return files.flatMap((file) => {
      const broken = this.#broken.all.get(file);
      const stats = broken && statOrNull(file);
      if (!stats || signatureOf(stats) !== broken.signature) return [];
      if (Math.abs(Date.now() - stats.mtimeMs) < SLOW_WRITE_MS) return [];
      const message = `Claude Code’s list of projects cannot be read, because ${broken.cause}. Some projects may not be found until it is mended.`;
      return { path: file, message };
    });
  }

  #summaryOf(file: string): string {
    return JSON.stringify([this.#broken.all.get(file)?.cause, this.#approved.all.get(file) ?? []]);
  }
}
