import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { waitingRecords } from '../../claude/plugin-records.ts';
import { Home, text } from '../../testing/home.ts';
import { needs } from '../../testing/lacks.ts';
import type { HookCall, HookHandler } from '../hook-call.ts';
import { checkWrites } from './write-check.ts';

let home: Home;
let project: string;
let file: string;
let handler: HookHandler;
let calls = 0;

function startServer() {
  handler = checkWrites({ machine: home.machine(), project });
}

beforeEach(() => {
  home = new Home();
  project = path.join(home.path, 'shop');
  file = path.join(project, 'CLAUDE.md');
  startServer();
});
afterEach(() => fs.rmSync(home.root, { recursive: true }));

function record(entry: object, { session = 's', agent }: Partial<HookCall> = {}) {
  const name = agent ? `${session}/subagents/agent-${agent}.jsonl` : `${session}.jsonl`;
  fs.mkdirSync(path.dirname(path.join(home.root, name)), { recursive: true });
  fs.appendFileSync(path.join(home.root, name), `${JSON.stringify(entry)}\n`);
}

function load(loaded: string, content: string) {
  record({ attachment: { type: 'instructions', files: [{ path: loaded, content }] } });
}

async function hear(call: Partial<HookCall>) {
  const { session = 's' } = call;
  const transcript = path.join(home.root, `${session}.jsonl`);
  const usual = { session, transcript, agent: null, file, input: {}, response: {}, cwd: project };
  return (await handler({ ...usual, ...call } as HookCall, new AbortController().signal)) ?? {};
}

/** The reason for the refusal, if there is one. */
async function write(content: string, more: Partial<HookCall> = {}) {
  const toolUse = `call-${calls++}`;
  const input = { file_path: more.file ?? file, content };
  record({ type: 'assistant', message: { content: [{ type: 'tool_use', id: toolUse, input }] } }, more);
  const answer = await hear({ event: 'PreToolUse', tool: 'Write', toolUse, input, ...more });
  await hear({ event: 'PostToolBatch', ...more, file: null });
  expect(answer.allow).toBeFalsy();
  return answer.deny;
}

function read(content: string, startLine = 1) {
  const shown = { filePath: file, content, startLine, numLines: content.split('\n').length };
  return hear({ event: 'PostToolUse', tool: 'Read', response: { file: shown } });
}

test('only lines that came after the loading count, each once, and the reason never quotes them', async () => {
  load(file, '- old');
  home.write(file, text('- old', '', '- secret plan', '---', '- secret plan', '- old', '- second'));
  const reason = await write('- new\n');
  expect(reason).toMatch(/^Stillkept .* 2 lines of .*CLAUDE\.md .* between lines 3 and 7\. Read the file again/);
  expect(reason).not.toContain('secret');
  expect([...waitingRecords(home.machine()).values()]).toMatchObject([{ kind: 'prevented', path: file, lines: 2 }]);
  expect(await write('* second\r\n* secret plan\r\n')).toBeUndefined();
});

test('a read of a range cures that range, for that writer alone', async () => {
  home.write(file, text('- a', '- b', '- c'));
  await read('- b', 2);
  expect(await write('')).toContain('2 lines');
  await read('- a\n- b\n- c\n');
  expect(await write('')).toBeUndefined();
  expect(await write('', { agent: 'helper' })).toContain('3 lines');
  expect(await write('', { session: 'cleared' })).toContain('3 lines');
});

test.each([
  ['CRLF and a BOM', Buffer.from('\uFEFF- café\r\n- b\r\n'), '- café\n- b\n'],
  ['UTF-16', Buffer.from('\uFEFF- café\r\n- b\r\n', 'utf16le'), '- café\n- b\n'],
  ['Latin-1', Buffer.from('- café\n- b\n', 'latin1'), '- caf\uFFFD\n- b\n'],
  ['a line that Read cuts', Buffer.from(`${'x'.repeat(3000)}\n- b\n`), `${'x'.repeat(2000)}…\n- b\n`],
])('a file with %s is refused until it is read', async (_, bytes, shown) => {
  home.write(file, bytes);
  expect(await write('')).toContain('2 lines');
  startServer();
  await read(shown);
  expect(await write('')).toBeUndefined();
});

test('a refusal that reading does not cure is given up', async () => {
  home.write(file, '- a\n');
  for (let tries = 0; tries < 2; tries++) {
    expect(await write('')).toContain('1 line');
    await hear({ event: 'PostToolUse', tool: 'Read', response: { type: 'file_unchanged', file: { filePath: file } } });
  }
  expect(await write('')).toBeUndefined();
});

test('frontmatter and comments that did not load count, and stamps do not', async () => {
  load(file, '- a');
  home.write(file, text('---', 'description: d', 'metadata:', '  modified: 2026-01-01', '---', '<!-- mine -->', '- a'));
  expect(await write('- b\n')).toContain('2 lines');
});

test('a new server learns reads, edits, mentions, nested memory and shell output from the transcript', async () => {
  home.write(file, text('- read', '- half edited', '- mentioned', '- nested', '- echoed', '- printed', '- unseen'));
  record({ toolUseResult: { file: { filePath: file, content: '- read' } } });
  record({ toolUseResult: { filePath: file, newString: 'edited', structuredPatch: [{ lines: ['+- half edited'] }] } });
  record({ attachment: { type: 'file', content: { file: { filePath: file, content: '- mentioned' } } } });
  record({ attachment: { type: 'nested_memory', content: { path: file, content: '- nested' } } });
  const command = `tail -1 CLAUDE.md; echo '- echoed' >> CLAUDE.md`;
  record({ message: { content: [{ type: 'tool_use', id: 'shell', input: { command } }] } });
  record({ message: { content: [{ type: 'tool_result', tool_use_id: 'shell', content: '- printed' }] } });
  expect(await write('')).toMatch(/1 line of .* at line 7/);
});

test('an import is covered, and a new file or any other is left alone', async () => {
  const [imported, readme, code] = ['style.md', 'README.md', 'main.py'].map((name) => path.join(project, name));
  for (const each of [imported!, readme!, code!]) home.write(each, text('- a', '- b'));
  load(imported!, '- a');
  expect(await write('', { file: imported! })).toContain('1 line');
  for (const other of [readme!, code!, file]) expect(await write('', { file: other })).toBeUndefined();
});

test('with no transcript, a file that is unchanged since the start counts as loaded', async () => {
  home.write(file, text('<!-- mine -->', '', '- a'));
  await expect.poll(() => Date.now() > fs.statSync(file).ctimeMs).toBe(true);
  startServer();
  const { deny } = await hear({ event: 'PreToolUse', tool: 'Write', toolUse: 'only', input: { content: '' } });
  expect(deny).toMatch(/1 line of .* at line 1\./);
});

test('a kept link and its target are one file', async () => {
  needs('symbolic links');
  const target = path.join(home.path, 'dotfiles', 'claude.txt');
  home.write(target, text('- a', '- b'));
  fs.mkdirSync(project);
  fs.symlinkSync(target, file);
  load(file, '- a');
  expect(await write('', { file: target })).toContain('1 line');
});

test.each(['PostToolUse', 'PostToolUseFailure', 'PostToolBatch', 'Stop'] as const)('%s ends a turn', async (event) => {
  const tickets = () => fs.readdirSync(path.join(home.data, 'turns'));
  await hear({ event: 'PreToolUse', tool: 'Edit' });
  expect(tickets()).toHaveLength(1);
  await hear({ event, tool: 'Edit' });
  expect(tickets()).toEqual([]);
});

test('a write that drops what came while it waited for permission is told so, without the text', async () => {
  async function approvedLate(toolUse: string, originalFile: string) {
    const call = { tool: 'Write', toolUse, input: { file_path: file, content: '- new\n' } };
    expect(await hear({ ...call, event: 'PreToolUse' })).toEqual({});
    return hear({ ...call, event: 'PostToolUse', response: { filePath: file, content: '- new\n', originalFile } });
  }
  expect((await approvedLate('created', '- secret plan\n')).context).toContain('1 line');
  home.write(file, Buffer.from('- café\r\n', 'latin1'));
  await read('- caf\uFFFD\n');
  expect(await approvedLate('unchanged', '- caf\uFFFD\n')).toEqual({});
  const { context } = await approvedLate('changed', '- caf\uFFFD\n- secret plan\n- second\n- new\n');
  expect(context).toMatch(/^Stillkept.* 2 lines of .*CLAUDE\.md/);
  expect(context).not.toContain('secret');
});
