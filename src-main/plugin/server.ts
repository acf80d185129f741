/** The MCP server `history`, over standard input and output. */
import { Server } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import manifest from '../../package.json' with { type: 'json' };
import { HOOK_TOOL, SERVER_NAME } from '../../src-shared/plugin/names.ts';
import { answerHook } from './hooks.ts';
import type { Hooks } from './hooks.ts';

/** Resolves when the client has gone. */
export async function serve(hooks: Hooks): Promise<void> {
  const server = new Server({ name: SERVER_NAME, version: manifest.version }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/list', () => ({ tools: [] }));
  server.setRequestHandler('tools/call', async ({ params }) => {
    if (params.name !== HOOK_TOOL) throw new Error(`There is no tool “${params.name}”.`);
    return { content: [{ type: 'text', text: await answerHook(hooks, params.arguments ?? {}) }] };
  });
  await server.connect(new StdioServerTransport());
  await new Promise((resolve) => process.stdin.once('close', resolve).once('end', resolve));
}
