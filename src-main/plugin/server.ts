/** The MCP server `history`, over standard input and output. */
import { PassThrough } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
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
  let lookUpsDone: Promise<void> = Promise.resolve();
  server.setRequestHandler('tools/list', () => ({ tools: listedTools() }));
  server.setRequestHandler('tools/call', async ({ params: { name, arguments: input = {} } }, { mcpReq }) => {
    if (hooks && name === HOOK_TOOL) return { content: [{ type: 'text', text: await answerHook(hooks, input) }] };
    if (!isLookupTool(name)) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool “${name}”.`);
    const result = lookUp({ folder, tool: name, input }, mcpReq.signal);
    lookUpsDone = Promise.allSettled([lookUpsDone, result]).then(() => undefined);
    const { text, isError } = await result;
    return { content: [{ type: 'text', text }], isError };
  });
  const closed = Promise.withResolvers<void>();
  server.onclose = closed.resolve;
  // The SDK drops its answers once its input ends, and a pipe ends as soon as it has asked.
  const requests = process.stdin.pipe(new PassThrough(), { end: false });
  await server.connect(new StdioServerTransport(requests, process.stdout, { maxBufferSize: LARGEST_MESSAGE }));
  await Promise.race([closed.promise, finished(process.stdin).catch(() => undefined)]);
  // The SDK needs a turn to hand on the last request, and another to send the last answer.
  await nextTurn();
  await lookUpsDone;
  await nextTurn();
  await server.close();
}

function listedTools(): Tool[] {
  return Object.entries(TOOLS).map(([name, { description, input }]) => ({
    name,
    description,
    inputSchema: toJSONSchema(input, { io: 'input' }) as Tool['inputSchema'],
    annotations: { readOnlyHint: true, openWorldHint: false },
  }));
}
