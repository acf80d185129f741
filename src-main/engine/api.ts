/** The one place where handlers become an API: every input is checked, and keys in every answer are masked. */
import { checkedInput } from '../../src-shared/api/method.ts';
import { engineMethods } from '../../src-shared/api/methods.ts';
import type { Api, EngineEvent, EngineMethodName, Handlers, ReadMethodName } from '../../src-shared/api/methods.ts';
import { maskSecrets } from '../secrets/secrets.ts';
import { Refusal } from '../system/refusal.ts';
import { masked } from './masked.ts';

export interface ApiOptions {
  /** Only for the command line, whose scripts rely on exact text. */
  readonly exactText?: boolean;
}

const NAMES = Object.keys(engineMethods) as EngineMethodName[];

export function apiOf(handlers: Handlers<EngineMethodName>, { exactText = false }: ApiOptions = {}): Api {
  async function call(name: EngineMethodName, input: unknown): Promise<unknown> {
    const method = engineMethods[name];
    if (method.exactOnly && !exactText) throw new Refusal(`Only the command line may ask for “${name}”.`);
    try {
      const answer = await handlers[name](checkedInput(name, method.input, input) as never);
      return exactText || method.unmasked ? answer : masked(answer);
    } catch (error) {
      if (!exactText && error instanceof Error) error.message = maskSecrets(error.message);
      throw error;
    }
  }
  return Object.fromEntries(NAMES.map((name) => [name, (input: unknown) => call(name, input)])) as Api;
}

export function readsOf(api: Api): Api<ReadMethodName> {
  const names = NAMES.filter((name) => engineMethods[name].isRead);
  return Object.fromEntries(names.map((name) => [name, api[name]])) as Api<ReadMethodName>;
}

/** Of all events, only an incident quotes memory and titles. */
export function eventFor(event: EngineEvent, { exactText = false }: ApiOptions = {}): EngineEvent {
  return exactText || event.event !== 'incident' ? event : (masked(event) as EngineEvent);
}
