/** Batches what the watcher has to say, and keeps count of what the engine has yet to store. */
import type { Problem } from '../../src-shared/domain/model.ts';
import type { Capture } from './settler.ts';

/** Transcripts are appended to many times a second. */
const CLUE_PAUSE_MS = 500;
/** A transcript's first reports say where its session runs. After those it matters most once a memory file has changed. */
const LONG_SESSION = { reports: 10, pauseMs: 4000, afterCaptureMs: 10_000 };
/** Past this backlog a changed file is read later, so that memory stays bounded whatever a writer does. */
const LARGEST_BACKLOG = 96 * 2 ** 20;

export interface Health {
  readonly problems: readonly Problem[];
  readonly degraded: string | null;
}

export interface Report {
  readonly captures: readonly Capture[];
  readonly clues: readonly string[];
  /** Only when it has changed. */
  readonly health?: Health;
}

export function sizeOf(captures: readonly Capture[]): number {
  return captures.reduce((sum, capture) => sum + (capture.bytes?.length ?? 0), 0);
}

export class ReportQueue {
  readonly #send: (report: Report) => void;
  readonly #health: () => Health;
  readonly #clues = new Set<string>();
  readonly #timesReported = new Map<string, number>();
  #capturedAt = -Infinity;
  #dueAt = Infinity;
  #captures: Capture[] = [];
  #backlog = 0;
  #holds = 0;
  #lastHealth = '';
  #immediate: NodeJS.Immediate | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(send: (report: Report) => void, health: () => Health) {
    this.#send = send;
    this.#health = health;
  }

  get isFull(): boolean {
    return this.#backlog > LARGEST_BACKLOG;
  }

  addCapture(capture: Capture): void {
    this.#captures.push(capture);
    this.#capturedAt = performance.now();
    this.#backlog += sizeOf([capture]);
    this.soon();
  }

  /** Whatever its pause, a clue goes out no later than the next capture. */
  addClue(
    file: string,
    { urgent, isTranscript = false }: { readonly urgent: boolean; readonly isTranscript?: boolean },
  ): void {
    this.#clues.add(file);
    if (urgent) return this.soon();
    const pause = isTranscript ? this.#nextPauseOf(file) : CLUE_PAUSE_MS;
    if (performance.now() + pause >= this.#dueAt) return;
    this.#dueAt = performance.now() + pause;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.soon(), pause);
  }

  holdsClue(file: string): boolean {
    return this.#clues.has(file);
  }

  acknowledge(bytes: number): void {
    this.#backlog -= bytes;
  }

  /** What arrives during `work` goes out together, after it. */
  async holdDuring(work: Promise<void>): Promise<void> {
    this.#holds++;
    await work;
    this.#holds--;
    this.soon();
  }

  soon(): void {
    this.#immediate ??= setImmediate(() => {
      this.#immediate = undefined;
      if (this.#holds === 0) this.flush();
    });
  }

  flush(): void {
    clearImmediate(this.#immediate);
    clearTimeout(this.#timer);
    this.#immediate = undefined;
    this.#dueAt = Infinity;
    const health = this.#health();
    const healthChanged = JSON.stringify(health) !== this.#lastHealth;
    if (!healthChanged && this.#captures.length + this.#clues.size === 0) return;
    const report = { captures: this.#captures, clues: [...this.#clues], ...(healthChanged && { health }) };
    this.#lastHealth = JSON.stringify(health);
    this.#captures = [];
    this.#clues.clear();
    this.#send(report);
  }

  #nextPauseOf(transcript: string): number {
    const reports = this.#timesReported.get(transcript) ?? 0;
    this.#timesReported.set(transcript, reports + 1);
    const mayWait =
      reports >= LONG_SESSION.reports && performance.now() - this.#capturedAt > LONG_SESSION.afterCaptureMs;
    return mayWait ? LONG_SESSION.pauseMs : CLUE_PAUSE_MS;
  }
}
