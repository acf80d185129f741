/** What a hook tells the server, and what a handler may answer. */
import path from 'node:path';
import { isHookEvent } from '../../src-shared/plugin/hooks-file.ts';
import type { HookEvent, HookField } from '../../src-shared/plugin/hooks-file.ts';
import { parseObject } from '../system/json.ts';
import type { JsonObject } from '../system/json.ts';
import type { Machine } from '../system/machine.ts';
import { resolvePath } from '../system/paths.ts';

/** A text that the event lacks is empty, and so is an object. */
export interface HookCall {
  readonly event: HookEvent;
  readonly tool: string;
  readonly session: string;
  /** Null for the session itself, else the id of its subagent. */
  readonly agent: string | null;
  readonly agentType: string;
  readonly toolUse: string;
  /** Where the session's shell is now, which need not be where the session started. */
  readonly cwd: string;
  readonly transcript: string;
  readonly permissionMode: string;
  /** The full path of the file that the tool reads or writes. Links are not followed. */
  readonly file: string | null;
  readonly input: JsonObject;
  readonly response: JsonObject;
}

export interface HookAnswer {
  /** Refuses the tool call, and tells the model why. Only before a tool is used. */
  readonly deny?: string;
  /** Lets the tool call go ahead with no prompt. */
  readonly allow?: boolean;
  /** Added to what the model reads. */
  readonly context?: string;
}

/** `signal` is aborted once the call has gone ahead without this handler's answer. */
export type HookHandler = (call: HookCall, signal: AbortSignal) => HookAnswer | void | Promise<HookAnswer | void>;

/** What a handler is made from, once for each server. A server outlives `/clear`, so it may see several sessions. */
export interface HookSetting {
  readonly machine: Machine;
  /** The folder in which the session was started. */
  readonly project: string | null;
}

/** Null for an event that this version does not know. */
export function hookCallFrom(fields: JsonObject): HookCall | null {
  function text(name: HookField): string {
    const value = fields[name];
    return typeof value === 'string' ? value : '';
  }
  const event = text('event');
  if (!isHookEvent(event)) return null;
  const input = parseObject(text('input')) ?? {};
  return {
    event,
    tool: text('tool'),
    session: text('session'),
    agent: text('agent') || null,
    agentType: text('agentType'),
    toolUse: text('toolUse'),
    cwd: text('cwd'),
    transcript: text('transcript'),
    permissionMode: text('permissionMode'),
    file: typeof input.file_path === 'string' ? resolvePath(path.resolve(text('cwd'), input.file_path)) : null,
    input,
    response: parseObject(text('response')) ?? {},
  };
}
