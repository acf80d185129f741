/** The official MCP client, talking to a real server process. It is closed when the test ends. */
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { HOOK_TOOL } from '../../src-shared/plugin/names.ts';
import type { Home } from './home.ts';

export const PLUGIN_ENTRY = path.join(import.meta.dirname, '../plugin/main.ts');

export async function pluginClient(home: Home, project: string | null, args = [PLUGIN_ENTRY]) {
  const env = { ...home.env, ELECTRON_RUN_AS_NODE: '1', ...(project && { CLAUDE_PROJECT_DIR: project }) };
  const client = new Client({ name: 'test', version: '1' });
  onTestFinished(() => client.close());
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env, cwd: home.root, stderr: 'ignore' }),
  );

  async function call(name: string, input: Record<string, unknown> = {}) {
    const { content, isError = false } = await client.callTool({ name, arguments: input });
    return { text: content.map((part) => (part.type === 'text' ? part.text : '')).join(''), isError };
  }
  const ask = async (name: string, input?: Record<string, unknown>) => (await call(name, input)).text;
  const hook = async (event: string, tool: string, input: object = {}) =>
    JSON.parse(await ask(HOOK_TOOL, { event, tool, session: 'one', cwd: project ?? '', input: JSON.stringify(input) }));
  return { client, call, ask, hook };
}
