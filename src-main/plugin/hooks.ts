/** Answers a hook. Whatever goes wrong here, Claude's call goes ahead. */
import { HOOK_TIMEOUT_SECONDS } from '../../src-shared/plugin/hooks-file.ts';
import type { HookEvent } from '../../src-shared/plugin/hooks-file.ts';
import type { JsonObject } from '../system/json.ts';
import { log, logCrash } from '../system/log.ts';
import type { Machine } from '../system/machine.ts';
import { hookCallFrom } from './hook-call.ts';
import type { HookAnswer, HookCall, HookHandler } from './hook-call.ts';

/** For all handlers of one call. It ends before Claude Code's own time-out, which the user would see as an error. */
const HOOK_PATIENCE_MS = (HOOK_TIMEOUT_SECONDS - 2) * 1000;

export interface Hooks {
  readonly machine: Machine;
  readonly handlers: readonly HookHandler[];
  readonly patienceMs?: number;
}

/** Resolves to the hook's output, and never rejects. */
export async function answerHook(hooks: Hooks, fields: JsonObject): Promise<string> {
  const call = hookCallFrom(fields);
  if (!call) return '{}';
  const answers: HookAnswer[] = [];
  const patience = new AbortController();
  const timeUp = Promise.withResolvers<void>();
  const timer = setTimeout(() => {
    log(hooks.machine, `a ${call.event} hook took too long`);
    patience.abort();
    timeUp.resolve();
  }, hooks.patienceMs ?? HOOK_PATIENCE_MS);
  await Promise.race([askHandlers(hooks, call, patience.signal, answers), timeUp.promise]);
  clearTimeout(timer);
  return JSON.stringify(outputOf(call.event, answers));
}

async function askHandlers(hooks: Hooks, call: HookCall, signal: AbortSignal, answers: HookAnswer[]): Promise<void> {
  for (const handler of hooks.handlers) {
    if (signal.aborted) return;
    try {
      const answer = await handler(call, signal);
      if (answer) answers.push(answer);
      if (answer?.deny) return;
    } catch (error) {
      logCrash(hooks.machine, `a ${call.event} hook`, error);
    }
  }
}

function outputOf(event: HookEvent, answers: readonly HookAnswer[]): object {
  const context = answers.flatMap((answer) => answer.context || []).join('\n');
  const output = {
    ...(event === 'PreToolUse' && decisionOf(answers)),
    ...(context !== '' && { additionalContext: context }),
  };
  return Object.keys(output).length === 0 ? {} : { hookSpecificOutput: { hookEventName: event, ...output } };
}

function decisionOf(answers: readonly HookAnswer[]): object {
  const reason = answers.find((answer) => answer.deny)?.deny;
  if (reason) return { permissionDecision: 'deny', permissionDecisionReason: reason };
  return answers.some((answer) => answer.allow) ? { permissionDecision: 'allow' } : {};
}
