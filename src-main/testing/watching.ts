/** A real engine on a throw-away home, in the test's own thread. Both are cleaned up when the test ends. */

import { onTestFinished } from 'vitest';
import type { EngineEvent } from '../../src-shared/api/methods.ts';
import type { Id, Incident } from '../../src-shared/domain/model.ts';
import { LiveEngine } from '../engine/live.ts';
import { withEngine } from '../engine/one-shot.ts';
import { sha256 } from '../system/files.ts';
import type { FolderListener } from '../watch/folder-events.ts';
import { FolderEvents } from '../watch/folder-events.ts';
import { Watcher } from '../watch/watcher.ts';
import { Home } from './home.ts';

export function newHome(): Home {
  const home = new Home();
  onTestFinished(() => home.remove());
  return home;
}

/** Scans and judges as a command does, and gives the open incidents. */
export function scan(home: Home, now?: number): Promise<Incident[]> {
  const machine = home.machine(now === undefined ? undefined : () => now);
  return withEngine(machine, (engine) => engine.history.incidents.allOpen());
}

function realFolderEvents(listener: FolderListener): FolderEvents {
  return new FolderEvents(listener);
}

export class Watching {
  readonly events: EngineEvent[] = [];
  readonly #home: Home;
  readonly #listeners = new Set<() => void>();
  live!: LiveEngine;

  /** The backing scan is off, or it would find what a broken watcher misses. `live.power('resume')` starts a scan. */
  static async start(home: Home, machine = home.machine(), folderEvents = realFolderEvents): Promise<Watching> {
    const watching = new Watching(home);
    watching.live = await LiveEngine.start(
      machine,
      (options) => new Watcher({ ...options, machine, folderEvents }),
      (event) => {
        watching.events.push(event);
        for (const listener of watching.#listeners) listener();
      },
    );
    onTestFinished(() => watching.live.stop());
    return watching;
  }

  private constructor(home: Home) {
    this.#home = home;
  }

  get api(): LiveEngine['api'] {
    return this.live.api;
  }

  until(matches: (event: EngineEvent) => boolean, from = 0): Promise<EngineEvent> {
    return new Promise((resolve) => {
      const look = (): void => {
        const found = this.events.slice(from).find(matches);
        if (found && this.#listeners.delete(look)) resolve(found);
      };
      this.#listeners.add(look);
      look();
    });
  }

  /** Resolves to the version's id; null content waits for a deletion. */
  async stored(file: string, content: string | Uint8Array | null, from = 0): Promise<Id> {
    const hash = content === null ? null : sha256(Buffer.from(content));
    const event = await this.until((e) => e.event === 'version' && e.path === file && e.sha256 === hash, from);
    return (event as { id: Id }).id;
  }

  save(file: string, content: string | Uint8Array): Promise<Id> {
    const from = this.events.length;
    this.#home.write(file, content);
    return this.stored(file, content, from);
  }

  async incident(like: Partial<Incident>, from = 0): Promise<Incident> {
    const fits = (event: EngineEvent): boolean =>
      event.event === 'incident' &&
      Object.entries(like).every(([key, value]) => event[key as keyof Incident] === value);
    return (await this.until(fits, from)) as Incident;
  }
}
