import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { Home } from '../../testing/home.ts';
import { readPast } from './read-past.ts';

let home: Home;
let file: string;
let transcript: string;
let clock: number;

beforeEach(() => {
  home = new Home();
  const project = home.project('shop');
  file = path.join(project.folder, 'CLAUDE.md');
  transcript = path.join(path.dirname(project.transcript), 'one.jsonl');
  clock = Date.UTC(2026, 0, 1);
});
afterEach(() => home.remove());

const now = () => new Date((clock += 100)).toISOString();
const record = (fields: object) => ({ ...fields, uuid: randomUUID(), timestamp: now(), sessionId: 'one' });
const result = (toolUseResult: unknown) => record({ type: 'user', toolUseResult });
const write = (content: string, more = {}) => result({ type: 'create', filePath: file, content, ...more });
const read = (content: string, more = {}) =>
  result({ type: 'text', file: { filePath: file, content, startLine: 1, numLines: 3, totalLines: 3, ...more } });
const hunk = (lines: string[]) => [{ oldStart: 1, newStart: 1, lines }];
const edit = (originalFile: string | null, oldString: string, newString: string, lines: string[], more = {}) =>
  result({ filePath: file, originalFile, oldString, newString, structuredPatch: hunk(lines), ...more });
const backupPath = (name: string) => path.join(home.claude, 'file-history/one', name);

function backup(bytes: string | Buffer | null, backupFileName = 'abc@v1') {
  if (bytes !== null) home.write(backupPath(backupFileName), bytes);
  const fields = { backupFileName, backupTime: now(), realParentDir: path.dirname(file) };
  return { type: 'file-history-delta', trackingPath: 'CLAUDE.md', backup: fields };
}

function call(name: string, input: object, content: string, more = {}) {
  const id = randomUUID();
  return [
    record({ message: { content: [{ type: 'tool_use', id, name, input: { file_path: file, ...input } }] } }),
    record({ message: { content: [{ type: 'tool_result', tool_use_id: id, content, ...more }] } }),
  ];
}

function sightings(...records: unknown[]) {
  home.write(transcript, records.map((each) => `${typeof each === 'string' ? each : JSON.stringify(each)}\n`).join(''));
  const steps = readPast({ transcript, isKept: (each) => each === file, platform: 'linux' });
  return [...steps].flatMap((step) => step.sightings);
}

function states(...records: unknown[]) {
  return sightings(...records).map(({ kind, bytes, exact }) => [kind, bytes && Buffer.from(bytes).toString(), exact]);
}

test('a Write is exact and has an author; a Read is neither', () => {
  const [written, seen] = sightings(write('a\r\n'), read('b\n'));
  expect(written).toMatchObject({ kind: 'written', exact: true, author: { session: 'one' }, path: file });
  expect(seen).toMatchObject({ kind: 'seen', exact: false, author: null });
});

test('an Edit keeps tabs and dollar signs, and takes its stamps from the patch', () => {
  const before = '---\nmodified: 1\n---\n\ta x\n\tb x\n';
  const lines = [' ---', '-modified: 1', '+modified: 2', ' ---', '-  a x', '-  b x', '+  a $&', '+  b $&'];
  expect(states(backup(before), edit(before, 'x', '$&', lines, { replaceAll: true }))).toEqual([
    ['seen', before, true],
    ['written', '---\nmodified: 2\n---\n\ta $&\n\tb $&\n', true],
  ]);
});

test('without a backup an Edit is not exact, since a change of line ends leaves no trace', () => {
  expect(states(write('a\n'), edit('a\n', 'a', 'b', ['-a', '+b'])).at(-1)).toEqual(['written', 'b\n', false]);
});

test('an Edit keeps the line ends that a backup showed', () => {
  expect(states(backup('a\r\n'), edit('a\n', 'a', 'b', ['-a', '+b'])).at(-1)).toEqual(['written', 'b\r\n', false]);
});

test('an Edit whose quotes Claude Code adapted follows the patch', () => {
  const adapted = edit('\t“a”\n', '"a"', '"b"', ['-  “a”', '+  “b”']);
  expect(states(backup('\t“a”\n'), adapted).at(-1)).toEqual(['written', '\t“b”\n', false]);
});

test('a Write over a file with a BOM is exact only when a backup shows the encoding', () => {
  const overwrite = () => write('\uFEFFb', { type: 'update', originalFile: '\uFEFFa' });
  expect(sightings(overwrite()).at(-1)?.exact).toBe(false);
  const last = sightings(backup(Buffer.from('\uFEFFa', 'utf16le')), overwrite()).at(-1);
  expect(last).toMatchObject({ exact: true, bytes: new Uint8Array(Buffer.from('\uFEFFb', 'utf16le')) });
});

test('a large file is edited from an earlier Read, unless it has changed since', () => {
  const large = (more = {}) => edit(null, 'a', '', ['-a', ' b'], more);
  expect(states(read('a\nb\n'), large()).at(-1)).toEqual(['written', 'b\n', false]);
  expect(states(read('a\nb\n'), large({ staleRecovered: true }))).toHaveLength(1);
  expect(states(read('a\nc\n'), large())).toHaveLength(1);
});

test('what a large overwrite removed is rebuilt from its patch', () => {
  const overwrite = write('b\n', { type: 'update', originalFile: null, structuredPatch: hunk(['-a', '+b']) });
  expect(states(overwrite)[0]).toEqual(['seen', 'a\n', false]);
});

test('loaded text is evidence, without the warning on a cut index', () => {
  const content = 'a\n\n> WARNING: MEMORY.md is 230 lines (limit: 200).';
  const files = [
    { path: file, content },
    { path: `${file}.other`, content: 'not kept' },
  ];
  expect(states(record({ attachment: { type: 'instructions', files } }))).toEqual([['loaded', 'a', false]]);
});

test('a subagent’s calls count once they have succeeded', () => {
  transcript = path.join(path.dirname(transcript), 'one/subagents/agent-7.jsonl');
  const records = [
    ...call('Read', {}, '1\ta\n2\t\tb\n3\t'),
    ...call('Read', { limit: 1 }, '1\ta'),
    ...call('Write', { content: 'refused' }, 'No.', { is_error: true }),
    ...call('Edit', { old_string: 'a', new_string: 'c' }, 'Updated.'),
    ...call('Write', { content: 'd\n' }, 'Updated.'),
  ];
  expect(states(...records)).toEqual([
    ['seen', 'a\n\tb\n', false],
    ['written', 'c\n\tb\n', false],
    ['written', 'd\n', false],
  ]);
  expect(sightings(...records)[1]?.author).toMatchObject({ session: 'one', subagent: '7' });
});

test('a fork’s copy of a record has the same id', () => {
  const original = write('a\n');
  expect(sightings({ ...original, sessionId: 'fork' })[0]?.id).toBe(sightings(original)[0]?.id);
});

test('broken, huge, partial, undecodable and failed records are passed over, and a long one is read', () => {
  const long = 'long\n'.repeat(300_000);
  const skipped = [
    `{"filePath":${JSON.stringify(file)},`,
    { toolUseResult: { filePath: file, structuredPatch: [7, { lines: 3 }] }, timestamp: now() },
    write('x'.repeat(9e6)),
    read('a', { totalLines: 9 }),
    read('caf\uFFFD'),
    result('Error: the file was not read'),
  ];
  expect(sightings(...skipped, write(long)).map(({ bytes }) => bytes?.length)).toEqual([long.length]);
});

test('a backup’s name cannot lead out of its folder', () => {
  home.write(backupPath('../../secret@v1'), 'secret');
  fs.mkdirSync(backupPath(''), { recursive: true });
  expect(states(backup(null, '../../secret@v1'), backup(null, 'swept@v1'))).toEqual([]);
});
