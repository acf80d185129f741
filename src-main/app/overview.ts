import type { Caller, EngineEvent, EngineMethodName } from '../../src-shared/api/methods.ts';
import type { TimelineEntry } from '../../src-shared/api/views.ts';
import type { Incident, Status } from '../../src-shared/domain/model.ts';
import { messageOf } from '../../src-shared/wording/phrases.ts';

const LATEST_CHANGES = 5;

export interface Running {
  readonly engine: 'running';
  readonly status: Status;
  readonly incidents: readonly Incident[];
  readonly latest: readonly TimelineEntry[];
}

export type Situation =
  | { readonly engine: 'starting' }
  | { readonly engine: 'stopped'; readonly cause: string }
  | Running;

/** Keeps what the tray shows in step with the engine. */
export class Overview {
  current: Situation = { engine: 'starting' };
  readonly #call: Caller<EngineMethodName>;
  readonly #onChange: () => void;
  #ready = false;
  #asking = false;
  #stale = false;

  constructor(call: Caller<EngineMethodName>, onChange: () => void) {
    this.#call = call;
    this.#onChange = onChange;
  }

  onEngineEvent(event: EngineEvent): void {
    if (event.event === 'stopped') {
      this.#ready = false;
      this.#set({ engine: 'stopped', cause: event.cause });
    }
    if (event.event === 'ready') this.#ready = true;
    // Versions come in floods, and `changed` follows each flood.
    if (event.event !== 'version') void this.#refresh();
  }

  /** One question at a time; events that arrive meanwhile cause one more. */
  async #refresh(): Promise<void> {
    this.#stale = true;
    if (this.#asking) return;
    this.#asking = true;
    while (this.#ready && this.#stale) {
      this.#stale = false;
      const situation = await this.#ask();
      if (this.#ready) this.#set(situation);
    }
    this.#asking = false;
  }

  async #ask(): Promise<Situation> {
    try {
      const [status, incidents, { entries }] = await Promise.all([
        this.#call('status', {}),
        this.#call('incidents', {}),
        this.#call('timeline', { filter: {}, limit: LATEST_CHANGES }),
      ]);
      return { engine: 'running', status, incidents, latest: entries };
    } catch (error) {
      return { engine: 'stopped', cause: messageOf(error) };
    }
  }

  #set(situation: Situation): void {
    this.current = situation;
    this.#onChange();
  }
}
