import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { Home } from '../../src-main/testing/home.ts';

/** Starts an installed plugin's server as its `.mcp.json` says, and gives one tool's answer. */
export async function callPlugin(plugin: string, home: Home, cwd: string, name: string, input: Record<string, string>) {
  const { command, args, env } = JSON.parse(home.read(path.join(plugin, '.mcp.json'))).mcpServers.history;
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command, args, cwd, env: { ...home.env, CLAUDE_PROJECT_DIR: cwd, ...env } }),
  );
  try {
    return JSON.stringify((await client.callTool({ name, arguments: input })).content);
  } finally {
    await client.close();
  }
}
