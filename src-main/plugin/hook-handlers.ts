import { LOOKUP_TOOLS_IN_CLAUDE } from '../../src-shared/plugin/names.ts';
import type { HookAnswer, HookCall, HookHandler, HookSetting } from './hook-call.ts';

/** Each hears every hook, in this order, until one refuses the call. What they import is loaded in every session. */
export function hookHandlers(_setting: HookSetting): HookHandler[] {
  return [
    // The look-ups only read, so they need no prompt.
    allowLookups,
  ];
}

function allowLookups({ event, tool }: HookCall): HookAnswer {
  return { allow: event === 'PreToolUse' && LOOKUP_TOOLS_IN_CLAUDE.includes(tool) };
}
