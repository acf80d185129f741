import type { Bridge, Input, MethodName, Result } from '../../src-shared/api/methods.ts';

declare global {
  interface Window {
    readonly stillkept: Bridge;
  }
}

/** Rejects with a message that is written for a person. */
export async function call<Name extends MethodName>(name: Name, input: Input<Name>): Promise<Result<Name>> {
  const reply = await window.stillkept.call(name, input);
  if ('error' in reply) throw new Error(reply.error);
  return reply.value as Result<Name>;
}
