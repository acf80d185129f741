/** Is the desktop app running? Processes are listed rarely: once its id is known, asking after it is free. */
import type { DesktopState } from '../../src-shared/domain/model.ts';
import type { ProcessFinder } from './processes.ts';

export class Presence {
  readonly #finder: ProcessFinder;
  #state: DesktopState = 'unknown';
  #pid: number | null = null;
  #lookedAt = -Infinity;

  constructor(finder: ProcessFinder) {
    this.#finder = finder;
  }

  /** With `thorough`, the answer is current whatever it costs: the last look before an alert. */
  async check({ thorough = false } = {}): Promise<DesktopState> {
    if (this.#pid !== null && this.#finder.stillRuns(this.#pid)) return this.#state;
    const isDue = performance.now() - this.#lookedAt >= this.#finder.lookEveryMs;
    if (this.#pid === null && !thorough && !isDue) return this.#state;
    this.#lookedAt = performance.now();
    try {
      this.#pid = await this.#finder.find(thorough || this.#pid !== null);
      this.#state = this.#pid === null ? 'closed' : 'running';
    } catch {
      this.#pid = null;
      this.#state = 'unknown';
    }
    return this.#state;
  }
}
