/** The plugin's `hooks/hooks.json`. Each hook calls the session's running server, since starting a program is slow. */
import { HOOK_TOOL, LOOKUP_TOOLS_IN_CLAUDE, PLUGIN_NAME, SERVER_NAME } from './names.ts';

/** After this Claude Code goes ahead without the hook's answer. */
export const HOOK_TIMEOUT_SECONDS = 10;

/** Each event that the plugin hears, with the tools that it hears it for. An event of no tool has an empty list. */
const HEARD = {
  PreToolUse: ['Write', 'Edit', 'Bash', ...LOOKUP_TOOLS_IN_CLAUDE],
  PostToolUse: ['Read', 'Write', 'Edit', 'Bash'],
  PostToolUseFailure: ['Write', 'Edit', 'Bash'],
  PostToolBatch: [],
  UserPromptSubmit: [],
  Stop: [],
} satisfies Record<string, readonly string[]>;

/** Claude Code fills these in. An object arrives as JSON, and what an event lacks as an empty text. */
const FIELDS = {
  event: '${hook_event_name}',
  tool: '${tool_name}',
  session: '${session_id}',
  agent: '${agent_id}',
  agentType: '${agent_type}',
  toolUse: '${tool_use_id}',
  cwd: '${cwd}',
  transcript: '${transcript_path}',
  permissionMode: '${permission_mode}',
  input: '${tool_input}',
  response: '${tool_response}',
};

export type HookEvent = keyof typeof HEARD;
export type HookField = keyof typeof FIELDS;

export function isHookEvent(name: string): name is HookEvent {
  return Object.hasOwn(HEARD, name);
}

export function hooksFile(): string {
  const hook = {
    type: 'mcp_tool',
    server: `plugin:${PLUGIN_NAME}:${SERVER_NAME}`,
    tool: HOOK_TOOL,
    input: FIELDS,
    timeout: HOOK_TIMEOUT_SECONDS,
  };
  const events = Object.entries(HEARD).map(([event, tools]: [string, readonly string[]]) => {
    const matcher = tools.length > 0 ? tools.join('|') : undefined;
    return [event, [{ matcher, hooks: [hook] }]];
  });
  return `${JSON.stringify({ hooks: Object.fromEntries(events) }, null, 2)}\n`;
}
