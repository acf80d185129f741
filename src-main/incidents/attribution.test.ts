import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { resumeCommand } from '../claude/transcripts.ts';
import { withEngine } from '../engine/one-shot.ts';
import { text } from '../testing/home.ts';
import { facts } from '../testing/prose.ts';
import { newHome, scan, Watching } from '../testing/watching.ts';

const base = facts('base', 5);
const authors = (home, file) =>
  withEngine(home.machine(), ({ history }) =>
    history.versions.ofFile(history.files.at(file).id).map((version) => version.author),
  );

async function setUp() {
  const home = newHome();
  const project = home.project('shop');
  home.write(project.index, text(base));
  await scan(home);
  return { home, ...project };
}

test('a write is attributed while watching, and stays so when the transcript is swept', async () => {
  const { home, folder, index } = await setUp();
  const session = home.session(folder);
  const watching = await Watching.start(home);
  session.write(index, text(base, '- Deploy on Tuesdays.'));
  await watching.stored(index, text(base, '- Deploy on Tuesdays.'));
  await watching.live.stop();
  fs.rmSync(session.transcript);
  const resume = resumeCommand(session.id, folder, process.platform);
  expect(await authors(home, index)).toEqual([{ session: session.id, title: null, certainty: 'known', resume }, null]);
});

test('a session that takes back its own lines is a notice; one that drops another’s alerts', async () => {
  const { home, folder, index } = await setUp();
  const [first, second] = [home.session(folder), home.session(folder)];
  const step = (session, ...lines) => (session.write(index, text(base, ...lines)), scan(home));
  await step(first, facts('own', 2));
  expect(await step(first)).toMatchObject([{ kind: 'rollback', level: 'notice', rule: 'own-lines' }]);
  await step(first, facts('other', 2));
  expect((await step(second, facts('new', 1)))[0]).toMatchObject({
    kind: 'stale-overwrite',
    level: 'alert',
    suspects: [{ session: second.id, certainty: 'known' }],
  });
});

test('subagents of one session are different writers', async () => {
  const { home, folder, index } = await setUp();
  const session = home.session(folder);
  session.subagent('reviewer').write(index, text(base, facts('review', 2)));
  await scan(home);
  session.subagent('tester').write(index, text(base, facts('tests', 2)));
  expect(await scan(home)).toMatchObject([
    { level: 'alert', suspects: [{ session: session.id, title: 'tester subagent' }] },
  ]);
});

test('an edit is matched by its text, and a refused call by nothing', async () => {
  const { home, folder, index } = await setUp();
  const [editor, refused] = [home.session(folder), home.session(folder)];
  const edited = text(base, '- Ship on Fridays.');
  const call = refused.call('Write', { file_path: index, content: edited });
  refused.log({ type: 'user', message: { content: [{ type: 'tool_result', is_error: true, tool_use_id: call }] } });
  editor.call('Edit', { file_path: index, old_string: base[4], new_string: `${base[4]}\n- Ship on Fridays.` });
  home.writeAsClaude(index, edited.replaceAll('\n', '\r\n'));
  expect((await authors(home, index))[0].session).toBe(editor.id);
  home.write(index, text(base, '- By hand.'));
  expect((await authors(home, index))[0]).toBeNull();
});

test('an unknown format means an unknown author, and no conversation is stored', async () => {
  const { home, folder, index } = await setUp();
  const session = home.session(folder);
  const said = randomUUID();
  session.log({ type: 'user', message: { content: said } });
  session.log({ message: { content: [null, 7, { name: 'Write', input: { file_path: index, content: [] } }] } });
  session.log({ toolUseResult: [{ filePath: index }], attachment: 'nested_memory' });
  fs.appendFileSync(session.transcript, `{"file_path":"${index}"\n\0\0`);
  home.write(index, text(base, '- More.'));
  expect(await authors(home, index)).toEqual([null, null]);
  for (const name of fs.readdirSync(home.data))
    expect(fs.readFileSync(path.join(home.data, name)).includes(said)).toBe(false);
});

test('the resume command quotes the folder for the shell', () => {
  expect(resumeCommand('a1', '/code/shop', 'darwin')).toBe('cd /code/shop && claude --resume a1');
  expect(resumeCommand('a1', "/my $work's", 'linux')).toBe(String.raw`cd '/my $work'\''s' && claude --resume a1`);
  expect(resumeCommand('a1', "C:\\it's", 'win32')).toBe("cd 'C:\\it''s'; claude --resume a1");
});

test('a note is matched although Claude Code laid out its frontmatter anew', async () => {
  const { home, folder, memory } = await setUp();
  const [session, note] = [home.session(folder), path.join(memory, 'note.md')];
  session.subagent('tester').call('Write', { file_path: note, content: text('---', 'tags: [a, b]', '---', base) });
  home.writeAsClaude(note, text('---', 'metadata:', '  tags:', '    - a', '    - b', '---', '', base));
  expect(await authors(home, note)).toMatchObject([{ session: session.id, certainty: 'known' }]);
});

test('a file that is found for the first time is not credited to an earlier edit whose words it still has', async () => {
  const home = newHome();
  const { folder, index } = home.project('shop');
  home.session(folder).call('Edit', { file_path: index, old_string: base[4], new_string: '- Ship on Fridays.' });
  home.write(index, text(base, '- Ship on Fridays.', '- By hand.'));
  expect(await authors(home, index)).toEqual([null]);
});

test('a lesson in Cowork’s shared memory is by the task that held it first, not one that copied it later', async () => {
  const home = newHome();
  home.write(home.shared, text(base));
  await scan(home);
  const task = home.task('Price list', text(base, '- Quotes show net prices.'));
  task.writeBack();
  await scan(home);
  const byHand = text(base, '- Quotes show net prices.', '- Amounts are in euros.');
  home.write(home.shared, byHand);
  const later = home.task('Morning report', byHand, { lastActivityAt: Date.now() });
  await vi.waitFor(() => {
    home.write(later.copy, byHand);
    expect(fs.statSync(later.copy).mtimeMs).toBeGreaterThan(fs.statSync(home.shared).ctimeMs + 1);
  });
  await scan(home);
  const author = { session: task.id, title: 'Price list', certainty: 'likely' };
  expect(await authors(home, home.shared)).toEqual([null, author, null]);
});
