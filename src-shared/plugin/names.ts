/** The names by which Claude Code knows the plugin, its server and its tools. */
export const PLUGIN_NAME = 'stillkept';
export const SERVER_NAME = 'history';
/** Every hook arrives as a call of this tool, which is not listed to the model. */
export const HOOK_TOOL = 'hook';
export const LOOKUP_TOOLS = ['search', 'file_history', 'version_text', 'open_incidents'] as const;

export type LookupTool = (typeof LOOKUP_TOOLS)[number];

/** The look-up tools as hooks name them. */
export const LOOKUP_TOOLS_IN_CLAUDE: readonly string[] = LOOKUP_TOOLS.map(
  (tool) => `mcp__plugin_${PLUGIN_NAME}_${SERVER_NAME}__${tool}`,
);
