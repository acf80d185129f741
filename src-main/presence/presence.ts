/** Is the desktop app running? Processes are listed rarely: once its id is known, asking after it is free. */
import type { DesktopState } from '../../src-shared/domain/model.ts';
import type { ProcessFinder } from './processes.ts';

/** The pause between two listings, as a share of the time for which the app has not been found. */
const BACK_OFF = 0.25;

export interface Look {
  /** The answer is current whatever it costs: the last look before an alert. */
  readonly thorough?: boolean;
  /** Differs when the app may have started, since it writes its log and its folder then. */
  readonly sign?: () => string;
}

export class Presence {
  readonly #finder: ProcessFinder;
  readonly #steadyNow: () => number;
  #state: DesktopState = 'unknown';
  #pid: number | null = null;
  #lookedAt = -Infinity;
  #missingSince: number;
  #sign: string | undefined;

  constructor(finder: ProcessFinder, steadyNow = () => performance.now()) {
    this.#finder = finder;
    this.#steadyNow = steadyNow;
    this.#missingSince = steadyNow();
  }

  async check({ thorough = false, sign }: Look = {}): Promise<DesktopState> {
    if (this.#pid !== null && this.#finder.stillRuns(this.#pid)) return this.#state;
    const now = this.#steadyNow();
    const hasJustGone = this.#pid !== null;
    if (hasJustGone) this.#missingSince = now;
    const latestSign = sign?.();
    const hasNewSign = latestSign !== this.#sign;
    if (!hasJustGone && !thorough && now - this.#lookedAt < this.#pauseMs(hasNewSign)) return this.#state;
    this.#lookedAt = now;
    this.#sign = latestSign;
    try {
      this.#pid = await this.#finder.find(thorough || hasJustGone || hasNewSign);
      this.#state = this.#pid === null ? 'closed' : 'running';
    } catch {
      this.#pid = null;
      this.#state = 'unknown';
    }
    return this.#state;
  }

  #pauseMs(hasNewSign: boolean): number {
    const { shortestPauseMs, longestPauseMs } = this.#finder;
    const backedOff = hasNewSign ? 0 : BACK_OFF * (this.#lookedAt - this.#missingSince);
    return Math.max(shortestPauseMs, Math.min(backedOff, longestPauseMs));
  }
}
