/** Runs the engine in a thread of its own, and starts it again if it dies. */
import { Worker } from 'node:worker_threads';
import type { Caller, EngineEvent, EngineMethodName, Reply } from '../../src-shared/api/methods.ts';
import type { Id, Incident } from '../../src-shared/domain/model.ts';
import { messageOf } from '../../src-shared/wording/phrases.ts';
import { log, logCrash } from '../system/log.ts';
import { thisMachine } from '../system/machine.ts';

export type PowerEvent = 'suspend' | 'resume' | 'shutdown';

export type ToEngine =
  | { readonly type: 'call'; readonly ticket: number; readonly name: EngineMethodName; readonly input: unknown }
  | { readonly type: 'power'; readonly event: PowerEvent }
  | { readonly type: 'stop' };

export type FromEngine =
  | { readonly type: 'reply'; readonly ticket: number; readonly reply: Reply }
  | { readonly type: 'events'; readonly events: readonly EngineEvent[] }
  /** It could not start, for a reason that is no crash: another watcher, a newer history. */
  | { readonly type: 'refused'; readonly cause: string };

const FIRST_RESTART_MS = 500;
const SLOWEST_RESTART_MS = 15_000;
const STOP_WAIT_MS = 4000;

export interface ThreadOptions {
  readonly isApp?: boolean;
  /** Without it, keys are masked in answers and events. */
  readonly exactText?: boolean;
}

export interface HostOptions extends ThreadOptions {
  readonly onEvent: (event: EngineEvent) => void;
  /** The tray waits for its turn; the command line gives up. */
  readonly retryWhenRefused: boolean;
}

/** Differs whenever an incident has changed in a way that listeners must hear of. */
function fingerprintOf({ state, level, details, files }: Incident): string {
  return [state, level, details.guard, files.length].join();
}

function logEvent(event: EngineEvent): void {
  const note = (line: string): void => log(thisMachine(), line);
  if (event.event === 'ready') note(`started, files: ${event.files}`);
  else if (event.event === 'degraded') note(event.cause ? `degraded, because ${event.cause}` : 'no longer degraded');
  else if (event.event === 'incident')
    note(`incident ${event.id}: ${event.kind} (${event.rule}), ${event.level}, ${event.state}`);
}

export class EngineHost {
  readonly #options: HostOptions;
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  /** Of each incident, from its last event or from when the first engine was ready. */
  readonly #fingerprints = new Map<Id, string>();
  #hasDied = false;
  #worker: Worker | null = null;
  #restart: NodeJS.Timeout | undefined;
  #restartMs = FIRST_RESTART_MS;
  #nextTicket = 1;
  #cause = '';
  #stopping = false;

  constructor(options: HostOptions) {
    this.#options = options;
    this.#start();
  }

  readonly call: Caller<EngineMethodName> = async (name, input) => {
    const reply = await this.send(name, input);
    if ('error' in reply) throw new Error(reply.error);
    return reply.value as never;
  };

  /** For input that is not yet checked; the engine checks it. */
  send(name: EngineMethodName, input: unknown): Promise<Reply> {
    if (!this.#worker) return Promise.resolve({ error: this.#cause });
    const ticket = this.#nextTicket++;
    this.#post({ type: 'call', ticket, name, input });
    return new Promise((resolve) => this.#waiting.set(ticket, resolve));
  }

  power(event: PowerEvent): void {
    this.#post({ type: 'power', event });
  }

  /** Resolves once everything that was read is stored. */
  async stop(): Promise<void> {
    this.#stopping = true;
    clearTimeout(this.#restart);
    const worker = this.#worker;
    if (!worker) return;
    const timeout = setTimeout(() => void worker.terminate(), STOP_WAIT_MS);
    this.#post({ type: 'stop' });
    await new Promise((resolve) => worker.once('exit', resolve));
    clearTimeout(timeout);
  }

  #post(message: ToEngine): void {
    this.#worker?.postMessage(message);
  }

  #start(): void {
    // A small young generation is what keeps idle memory low.
    const resourceLimits = { maxYoungGenerationSizeMb: 4 };
    const workerData: ThreadOptions = { isApp: this.#options.isApp, exactText: this.#options.exactText };
    const worker = new Worker(new URL('./engine-thread.js', import.meta.url), { resourceLimits, workerData });
    let refused = false;
    this.#worker = worker;
    this.#cause = 'The engine stopped.';
    worker.on('message', (message: FromEngine) => {
      if (message.type === 'reply') this.#answer(message.ticket, message.reply);
      else if (message.type === 'events') message.events.forEach((event) => this.#pass(event));
      else {
        refused = true;
        this.#cause = message.cause;
      }
    });
    worker.on('error', (error) => {
      this.#cause = `The engine crashed: ${messageOf(error)}`;
      logCrash(thisMachine(), 'the engine', error);
    });
    worker.on('exit', () => this.#onExit(refused && !this.#options.retryWhenRefused));
  }

  #pass(event: EngineEvent): void {
    logEvent(event);
    if (event.event === 'incident') this.#fingerprints.set(event.id, fingerprintOf(event));
    this.#options.onEvent(event);
    if (event.event !== 'ready') return;
    this.#restartMs = FIRST_RESTART_MS;
    void this.#catchUp();
  }

  /** After a restart, sends the incident events that the old engine never sent, and those of commands run since. */
  async #catchUp(): Promise<void> {
    const incidents = await this.call('incidents', { closed: this.#hasDied }).catch(() => []);
    for (const incident of incidents) {
      const known = this.#fingerprints.get(incident.id);
      const isNews = known === undefined ? incident.state === 'open' : known !== fingerprintOf(incident);
      if (this.#hasDied && isNews) this.#pass({ event: 'incident', ...incident });
      else this.#fingerprints.set(incident.id, fingerprintOf(incident));
    }
  }

  #answer(ticket: number, reply: Reply): void {
    this.#waiting.get(ticket)?.(reply);
    this.#waiting.delete(ticket);
  }

  #onExit(final: boolean): void {
    this.#worker = null;
    this.#hasDied = true;
    for (const ticket of this.#waiting.keys()) this.#answer(ticket, { error: this.#cause });
    log(thisMachine(), this.#stopping ? 'stopped' : 'the engine stopped unasked');
    if (this.#stopping) return;
    this.#options.onEvent({ event: 'stopped', cause: this.#cause, final });
    if (final) return;
    this.#restart = setTimeout(() => this.#start(), this.#restartMs);
    this.#restartMs = Math.min(this.#restartMs * 2, SLOWEST_RESTART_MS);
  }
}
