/** The MCP server `history`, over standard input and output. */
import { ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server';
import type { Tool } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { toJSONSchema } from 'zod/mini';
import manifest from '../../package.json' with { type: 'json' };
import { HOOK_TOOL, SERVER_NAME } from '../../src-shared/plugin/names.ts';
import { answerHook } from './hooks.ts';
import type { Hooks } from './hooks.ts';
import { lookUp } from './look-up-runner.ts';
import { INSTRUCTIONS, isLookupTool, TOOLS } from './tools/definitions.ts';

/** A hook carries whole files, and a larger message would end the server for the rest of the session. */
const LARGEST_MESSAGE = 256 * 2 ** 20;

/** `folder` decides which project may be looked up. Only the plugin has `hooks`. Resolves when the client has gone. */
export async function serve(folder: string, hooks?: Hooks): Promise<void> {
  const server = new Server(
    { name: SERVER_NAME, title: 'Stillkept', version: manifest.version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler('tools/list', () => ({ tools: listedTools() }));
  server.setRequestHandler('tools/call', async ({ params: { name, arguments: input = {} } }, { mcpReq }) => {
    if (hooks && name === HOOK_TOOL) return { content: [{ type: 'text', text: await answerHook(hooks, input) }] };
    if (!isLookupTool(name)) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool “${name}”.`);
    const { text, isError } = await lookUp({ folder, tool: name, input }, mcpReq.signal);
    return { content: [{ type: 'text', text }], isError };
  });
  const closed = Promise.withResolvers<void>();
  server.onclose = closed.resolve;
  await server.connect(new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: LARGEST_MESSAGE }));
  await closed.promise;
}

function listedTools(): Tool[] {
  return Object.entries(TOOLS).map(([name, { description, input }]) => ({
    name,
    description,
    inputSchema: toJSONSchema(input, { io: 'input' }) as Tool['inputSchema'],
    annotations: { readOnlyHint: true, openWorldHint: false },
  }));
}
