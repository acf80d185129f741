import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { text } from '../../testing/home.ts';
import { newHome, scan } from '../../testing/watching.ts';
import { withEngine } from '../one-shot.ts';

const OLD = ['# Shop', '', '- Amounts are in euros.', '- The year ends in March.'];
const LESSON = '- Deploy on Tuesdays only, after the tests pass.';
const DAY = 86_400_000;

async function shop() {
  const home = newHome();
  const project = home.project('shop');
  const ask = (job) => withEngine(home.machine(), (engine, { api }) => job(api, engine.history));
  const save = (file, content) => {
    home.write(file, content);
    return ask((_, history) => history.files.at(file).latest);
  };
  const blame = (file) => ask((api, history) => api.blame({ file: history.files.at(file).id }));
  const versions = async (file) => (await blame(file)).map(({ version }) => version);
  const learned = async (input = {}) => (await ask((api) => api.learned(input))).map(({ line }) => line);
  const first = await save(project.index, text(OLD));
  return { home, ...project, ask, save, blame, versions, learned, first };
}

test('repeated lines, blanks and fences go by position, and outlast a new encoding and a move', async () => {
  const { index, save, blame, versions, learned, first } = await shop();
  const one = ['', '```', 'make', '```'];
  const two = ['', '```', 'make', 'make test', '```'];
  const second = await save(index, text(OLD, one));
  const third = await save(index, text(OLD, one, two));
  await save(index, Buffer.from(`\uFEFF${[OLD[3], ...OLD.slice(0, 3), ...one, ...two].join('\r\n')}`, 'utf16le'));
  expect(await versions(index)).toEqual([...OLD.map(() => first), ...one.map(() => second), ...two.map(() => third)]);
  expect((await blame(index))[0]).toMatchObject({ number: 1, arrival: 'already-there', author: null });
  expect(await learned()).toEqual(['make', 'make', 'make test']);
  expect(await learned({ since: Date.now() + 1000 })).toEqual([]);
});

test('a rewording has its own author, and keeps the earlier ones', async () => {
  const { home, folder, index, save, blame } = await shop();
  const second = await save(index, text(OLD, LESSON));
  const session = home.session(folder);
  session.write(index, text(OLD, LESSON.replace('Tuesdays', 'Mondays'), '- Cats are welcome.'));
  const [reworded, unrelated] = (await blame(index)).slice(-2);
  expect(reworded).toMatchObject({ author: { session: session.id }, earlier: [{ line: LESSON, version: second }] });
  expect(unrelated.earlier).toEqual([]);
});

test('a loss and its repair change no origin; a line that was taken out and written again is new', async () => {
  const { home, index, ask, save, versions, learned, first } = await shop();
  const second = await save(index, text(OLD, LESSON));
  const before = await versions(index);
  home.write(index, '');
  const [wiped] = await scan(home);
  await ask((api) => api.repair({ repair: { kind: 'recover', incident: wiped.id } }));
  expect(await versions(index)).toEqual(before);
  const { operation } = await ask((api) => api.repair({ repair: { kind: 'restore', version: first } }));
  expect(await learned()).toEqual([]);
  await ask((api) => api.undo({ operation }));
  expect(await versions(index)).toEqual(before);
  expect(await learned()).toEqual([LESSON]);
  await ask((api) => api.repair({ repair: { kind: 'restore', version: first } }));
  await save(index, text(OLD, '- Cats are welcome.', LESSON));
  expect((await versions(index)).at(-1)).toBeGreaterThan(second);
});

test('a line keeps its origin through stamps, a rename, a move to another note and a relink', async () => {
  const { home, index, memory, ask, save, versions, learned, first } = await shop();
  const [note, renamed] = ['a.md', 'b.md'].map((name) => path.join(memory, name));
  const made = await save(note, text('---', 'description: When', '---', LESSON));
  await save(note, text('---', 'description: "When"', 'metadata:', '  originSessionId: 1', '---', LESSON));
  fs.renameSync(note, renamed);
  expect((await versions(renamed)).at(-1)).toBe(made);
  await save(renamed, home.read(renamed) + text(OLD[3]));
  await save(index, text(OLD.slice(0, 3)));
  expect((await versions(renamed)).slice(-2)).toEqual([made, first]);
  expect(await learned()).toEqual([LESSON]);

  const moved = home.project('moved');
  await save(moved.index, text('- Its own line.'));
  await ask((api) => api.repair({ repair: { kind: 'relink-paths', memory, project: moved.folder } }));
  expect((await versions(path.join(moved.memory, 'b.md'))).slice(-2)).toEqual([made, first]);
  expect(await versions(moved.index)).toContain(first);
  expect(await learned()).toEqual(['- Its own line.', LESSON]);
});

test('old text that comes into view is no news', async () => {
  const { home, ask, learned } = await shop();
  const other = home.project('other');
  home.write(other.index, text('- Long known.'));
  fs.utimesSync(other.index, new Date(0), new Date(Date.now() - DAY));
  const chosen = path.join(home.path, 'notes.md');
  home.write(chosen, text('- Chosen today.'));
  await ask((api) => api.keep({ path: chosen }));
  expect(await learned()).toEqual([]);
});

test('rebuilt versions count by their time, and thinned ones leave no false author', async () => {
  const { index, ask, blame, learned } = await shop();
  const author = { session: 'one', title: null, certainty: 'known' };
  const [later, earlier] = await ask((_, history) => {
    const add = (lines, days) => {
      const version = { bytes: Buffer.from(text(lines)), at: Date.now() - days * DAY, exact: true, byClaude: true };
      return history.addToPast({ ...version, fileId: history.files.at(index).id, source: 'transcript' });
    };
    const ids = [add(OLD, 2), add(OLD.slice(0, 3), 5)];
    history.versions.setAuthor(ids[0], author);
    return ids;
  });
  expect((await blame(index)).slice(-2)).toMatchObject([
    { version: earlier, arrival: 'already-there' },
    { version: later, author },
  ]);
  expect(await learned({ since: Date.now() - 3 * DAY })).toEqual([OLD[3]]);
  expect(await learned({ since: Date.now() - DAY })).toEqual([]);
  await ask((_, history) => history.horizons.noteThinning(index, history.versions.get(later).at));
  expect((await blame(index)).at(-1)).toMatchObject({ version: later, author: null, arrival: 'already-there' });
});

test('renaming and deleting a note in Stillkept, and undoing that, leave every line with its author', async () => {
  const { index, memory, ask, save, versions, learned } = await shop();
  const [note, renamed] = ['deploy.md', 'releases.md'].map((name) => path.join(memory, name));
  const made = await save(note, text('---', 'name: deploy', '---', LESSON, '', '```', 'make', '```'));
  await save(index, text(OLD, '- [Deploy](deploy.md)', '', '## More', 'See [[deploy]] first.'));
  const [listed, written] = [await versions(index), await versions(note)];
  const repair = (file, rest) =>
    ask((api, history) => api.repair({ repair: { ...rest, file: history.files.at(file).id } }));
  const undo = ({ operation }) => ask((api) => api.undo({ operation }));

  const renaming = await repair(note, { kind: 'rename-note', name: 'releases.md' });
  expect((await versions(renamed)).slice(3)).toEqual(Array(5).fill(made));
  expect(await versions(index)).toEqual(listed);
  expect(await learned()).toContain('- [Deploy](releases.md)');
  await undo(renaming);
  expect([await versions(index), await versions(note)]).toEqual([listed, written]);
  const deletion = await repair(note, { kind: 'delete-note' });
  expect((await versions(index)).at(-1)).toBe(listed.at(-1));
  await undo(deletion);
  expect([await versions(index), await versions(note)]).toEqual([listed, written]);
});

test('a relink that joins two notes of one name keeps the origins of both', async () => {
  const { home, memory, ask, save, learned } = await shop();
  const moved = home.project('moved');
  const made = await save(path.join(memory, 'a.md'), text('# Deploys', LESSON));
  await save(path.join(moved.memory, 'a.md'), text('# Deploys', '- Cats are welcome.'));
  const before = await learned();
  await ask((api) => api.repair({ repair: { kind: 'relink-paths', memory, project: moved.folder } }));
  const copies = await ask(async (api, history) => {
    const files = fs.readdirSync(moved.memory).map((name) => history.files.at(path.join(moved.memory, name)).id);
    return (await Promise.all(files.map((file) => api.blame({ file })))).flat();
  });
  expect(copies.filter(({ line }) => line === LESSON)).toMatchObject([{ version: made }]);
  expect((await learned()).toSorted()).toEqual(before.toSorted());
});

test('a note that a session made before the first scan is learned, once its transcript is read', async () => {
  const home = newHome();
  const { folder, memory, index } = home.project('shop');
  home.write(index, text(OLD));
  const session = home.session(folder);
  const write = (filePath, content, originalFile) => {
    const call = session.call('Write', { file_path: filePath, content });
    home.write(filePath, content);
    const toolUseResult = { type: originalFile ? 'update' : 'create', filePath, content, originalFile };
    session.log({ type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: call }] }, toolUseResult });
  };
  write(path.join(memory, 'deploy.md'), text(LESSON), null);
  write(index, text(OLD, '- Cats are welcome.'), text(OLD));
  home.write(path.join(memory, 'older.md'), 'No transcript tells of this.\n');
  const learned = await withEngine(home.machine(), async (_, { api }) => {
    await api.backfill({});
    return api.learned({});
  });
  expect(learned.map(({ line }) => line).toSorted()).toEqual(['- Cats are welcome.', LESSON]);
});
