import { LOOKUP_TOOLS_IN_CLAUDE } from '../../src-shared/plugin/names.ts';
import type { HookAnswer, HookCall, HookHandler, HookSetting } from './hook-call.ts';
import { notices } from './telling/notices.ts';
import { shellWrites } from './telling/shell-writes.ts';
import { checkWrites } from './writes/write-check.ts';

/** Each hears every hook, in this order, until one refuses the call. What they import is loaded in every session. */
export function hookHandlers(setting: HookSetting): HookHandler[] {
  return [
    // The look-ups only read, so they need no prompt.
    allowLookups,
    checkWrites(setting),
    notices(setting),
    shellWrites(setting),
  ];
}

function allowLookups({ event, tool }: HookCall): HookAnswer {
  return { allow: event === 'PreToolUse' && LOOKUP_TOOLS_IN_CLAUDE.includes(tool) };
}
