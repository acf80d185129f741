/** What the plugin's server adds to each write of a session, and the memory that it holds. */
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { StdioServerParameters } from '@modelcontextprotocol/client/stdio';
import { text } from '../../src-main/testing/home.ts';
import { HOOK_TOOL, PLUGIN_NAME, SERVER_NAME } from '../../src-shared/plugin/names.ts';
import type { Bench, Row } from './bench.ts';
import { median, megabytes, ms, sample } from './figures.ts';
import { Program } from './program.ts';
import { privateMemoryOf } from './usage.ts';

const WRITES = 200;
const LINES = 150;
const MOST_MEMORY = 30e6;
/** The server answers an event that it does not know without asking a handler. */
const NO_EVENT = 'Nothing';

export async function plugin(bench: Bench): Promise<Row[]> {
  const home = await bench.heavyHome();
  const { folder, index, transcript } = home.project('plugin');
  const lines = Array.from({ length: LINES }, (_, i) => `- Note ${i}: invoices of this kind are rounded half-even.`);
  home.write(index, text(lines));
  await Program.command(bench.envOf(home), 'connect', 'claude-code').exited;
  const servers = JSON.parse(home.read(path.join(home.claude, 'skills', PLUGIN_NAME, '.mcp.json')));
  const launch: StdioServerParameters = servers.mcpServers[SERVER_NAME];
  const env = { ...(bench.envOf(home) as Record<string, string>), ...launch.env, CLAUDE_PROJECT_DIR: folder };
  const transport = new StdioClientTransport({ ...launch, env, cwd: folder });
  const client = new Client({ name: 'bench', version: '1' });
  const session = { session: path.basename(transcript, '.jsonl'), cwd: folder, transcript };

  async function timeHook(event: string, fields: object = {}): Promise<number> {
    const start = performance.now();
    const { content } = await client.callTool({ name: HOOK_TOOL, arguments: { ...session, event, ...fields } });
    if (JSON.stringify(content).includes('deny')) throw new Error('A write was refused.');
    return performance.now() - start;
  }

  async function timeWrite(file: string, turn: number, isHeard: boolean): Promise<number> {
    const content = text(lines, `- Turn ${turn}.`);
    const call = { tool: 'Write', toolUse: randomUUID(), input: JSON.stringify({ file_path: file, content }) };
    const before = await timeHook(isHeard ? 'PreToolUse' : NO_EVENT, call);
    if (isHeard) fs.writeFileSync(file, content);
    const response = JSON.stringify({ type: 'update', filePath: file, content, originalFile: content });
    const after = await timeHook(isHeard ? 'PostToolUse' : NO_EVENT, { ...call, response });
    return before + after + (await timeHook(isHeard ? 'PostToolBatch' : NO_EVENT));
  }

  async function writeRow(what: string, file: string, mostMs: number): Promise<Row> {
    const ours = median(await sample(WRITES, (turn) => timeWrite(file, turn, true)));
    const nothing = median(await sample(WRITES, (turn) => timeWrite(file, turn, false)));
    return {
      what: `The plugin's hooks, for a write to ${what}`,
      target: `at most ${mostMs} ms more`,
      figure: `${ms(ours)}, ${ms(Math.max(0, ours - nothing))} more`,
      baseline: `hooks that do nothing: ${ms(nothing)}`,
      met: ours - nothing <= mostMs,
    };
  }

  try {
    await client.connect(transport);
    await client.listTools();
    const atStart = privateMemoryOf(Number(transport.pid));
    await timeHook('UserPromptSubmit');
    const file = { filePath: index, content: text(lines), startLine: 1, numLines: LINES, totalLines: LINES };
    const read = { input: JSON.stringify({ file_path: index }), response: JSON.stringify({ type: 'text', file }) };
    await timeHook('PostToolUse', { tool: 'Read', ...read });
    const rows = [
      await writeRow('any other file', path.join(folder, 'main.py'), 5),
      await writeRow('a memory file', index, 20),
    ];
    const found = await client.callTool({ name: 'search', arguments: { query: 'invoices' } });
    if (found.isError) throw new Error('The search failed.');
    const atEnd = privateMemoryOf(Number(transport.pid));
    const memory: Row = {
      what: "The plugin's private memory for a session, after those writes and a search",
      target: megabytes(MOST_MEMORY),
      figure: `${megabytes(atEnd, 1)} (${megabytes(atStart, 1)} at its start)`,
      met: atEnd <= MOST_MEMORY,
    };
    return [...rows, memory];
  } finally {
    await client.close();
  }
}
