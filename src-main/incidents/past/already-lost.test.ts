import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { withEngine } from '../../engine/one-shot.ts';
import { atOnce } from '../../system/slices.ts';
import { text } from '../../testing/home.ts';
import { facts } from '../../testing/prose.ts';
import { newHome, scan } from '../../testing/watching.ts';
import { noticeAlreadyLost } from './already-lost.ts';

const HOUR = 3_600_000;
const rules = facts('rules', 12);
const lessons = facts('lesson', 4);
const HIDDEN = ['---', 'owner: shop', '---', '<!-- for people only -->', ''];

const loaded = (...lines) => ({ content: text(...lines).trim(), exact: false });
const written = (session, ...lines) => ({ content: text(...lines), exact: true, session });

function shop() {
  const home = newHome();
  const project = home.project('shop');
  const ask = (question) => withEngine(home.machine(), (engine, { api }) => question(api, engine));
  const judge = () =>
    ask((_, engine) =>
      atOnce(
        noticeAlreadyLost(
          engine,
          engine.history.files.all().map(({ id }) => id),
        ),
      ),
    );
  /** Each file's past, an hour apart. One that is not on disk ends in a deletion. */
  async function install(pasts) {
    await ask((_, { history, locations }) =>
      history.transaction(() => {
        for (const [file, past] of Object.entries(pasts)) {
          const key = history.files.projectKeys()[0];
          const name = {
            name: path.basename(file),
            project: key && { ...key, product: 'code', folder: project.folder },
          };
          const fileId =
            history.files.at(file)?.id ?? history.files.add(file, locations.layout.placeOf(file).store, name);
          const common = { fileId, source: 'transcript', byClaude: false };
          for (const [i, { content, exact, session }] of [...past.entries()].reverse()) {
            const id = history.addToPast({
              ...common,
              at: Date.now() - (48 - i) * HOUR,
              bytes: Buffer.from(content),
              exact,
              loadedOnly: !exact,
            });
            if (session) history.versions.setAuthor(id, { session, title: null, certainty: 'known' });
          }
          if (!fs.existsSync(file))
            history.versions.moveHead(history.addToPast({ ...common, at: Date.now(), bytes: null, exact: false }));
        }
      }),
    );
    await judge();
    return scan(home);
  }
  const repair = (wanted) => ask((api) => api.repair({ repair: wanted }));
  return { home, ...project, file: path.join(project.folder, 'CLAUDE.md'), ask, judge, install, repair };
}

const long = facts('entry', 230);
test.each([
  ['what loaded lacks frontmatter and comments', [written('a', HIDDEN, rules), loaded(rules)], [HIDDEN, rules]],
  [
    'a session took back its own lines',
    [written('a', rules), written('a', rules, lessons), written('a', rules)],
    [rules],
  ],
  ['a lesson was taken out by hand', [loaded(rules), written('a', rules, lessons[0])], [rules]],
  ['lines were reworded unseen', [loaded(rules)], [rules.map((line) => `${line} Always.`)]],
  ['the text came back', [loaded(rules), written('a', ''), loaded(rules)], [rules]],
])('no notice: %s', async (_, past, now) => {
  const { home, file, install } = shop();
  home.write(file, text(...now));
  expect(await install({ [file]: past })).toEqual([]);
});

test('no notice for a cut index, a renamed note, a tidied one, or text that moved', async () => {
  const { home, file, folder, index, memory, install } = shop();
  const [renamed, tidied] = ['old.md', 'done.md'].map((name) => path.join(memory, name));
  home.write(index, text(long));
  home.write(path.join(memory, 'new.md'), text(lessons));
  home.write(file, '');
  home.write(path.join(folder, 'CLAUDE.local.md'), text(rules));
  const pasts = {
    [index]: [written('a', '- [Done](done.md)', long), loaded(long.slice(0, 200))],
    [renamed]: [written('a', lessons)],
    [tidied]: [written('a', '- The migration of invoices finished in March.')],
    [file]: [loaded(rules)],
  };
  expect(await install(pasts)).toEqual([]);
});

test('no notice for text that git keeps on another branch', async () => {
  const { home, file, folder, install } = shop();
  home.write(file, text(rules));
  home.git(folder, 'init');
  home.git(folder, 'add', '.');
  home.git(folder, 'commit', '-m', 'Rules');
  home.git(folder, 'switch', '--orphan', 'other');
  expect(await install({ [file]: [loaded(rules)] })).toEqual([]);
});

test('notes deleted together are one notice, come back, and are never told again', async () => {
  const { home, memory, file, install, repair, judge, ask } = shop();
  home.write(file, text(rules));
  const notes = ['billing', 'deploy', 'style'].map((name) => [path.join(memory, `${name}.md`), facts(name, 4)]);
  const incidents = await install(Object.fromEntries(notes.map(([note, lines]) => [note, [written('a', lines)]])));
  expect(incidents).toMatchObject([{ kind: 'deleted', level: 'notice', details: { alreadyLost: true } }]);
  expect(await judge()).toBe(0);
  const { operation } = await repair({ kind: 'recover', incident: incidents[0].id });
  for (const [note, lines] of notes) expect(home.read(note)).toBe(text(lines));
  await ask((api) => api.undo({ operation }));
  await ask((api) => api.dismiss({ incident: incidents[0].id }));
  expect(await judge()).toBe(0);
});

test('Recover merges from what loaded, and keeps frontmatter, comments and line ends', async () => {
  const { home, file, install, repair } = shop();
  const crlf = (...lines) => text(...lines).replaceAll('\n', '\r\n');
  home.write(file, crlf(HIDDEN, rules));
  const incidents = await install({ [file]: [loaded(rules), loaded(rules, lessons)] });
  expect(incidents).toMatchObject([{ kind: 'rollback', files: [{ lostLines: lessons }] }]);
  await repair({ kind: 'recover', incident: incidents[0].id });
  expect(home.read(file)).toBe(crlf(HIDDEN, rules, lessons));
  expect(await scan(home)).toEqual([]);
});

test('an emptied file comes back from the fullest text that is known', async () => {
  const { home, file, install, repair } = shop();
  home.write(file, '');
  const [incident] = await install({ [file]: [written('a', HIDDEN, rules), loaded(rules)] });
  await repair({ kind: 'recover', incident: incident.id });
  expect(home.read(file)).toBe(text(HIDDEN, rules));
});

test('an emptied file gets the BOM, line ends and frontmatter of its last exact version', async () => {
  const { home, file, install, repair } = shop();
  const fromWindows = (...lines) => `\uFEFF${text(...lines).replaceAll('\n', '\r\n')}`;
  home.write(file, '');
  const past = [{ content: fromWindows(HIDDEN, rules), exact: true }, loaded(rules, lessons)];
  const [incident] = await install({ [file]: past });
  await repair({ kind: 'recover', incident: incident.id });
  expect(home.read(file)).toBe(fromWindows(HIDDEN, rules, lessons));
});

test('an inexact version is never restored whole, and a revert takes only lines from it', async () => {
  const { home, file, install, repair, ask } = shop();
  home.write(file, text(HIDDEN, rules.slice(1), lessons[0]));
  await install({ [file]: [loaded(rules)] });
  const [head, evidence] = await ask((_, { history }) => history.versions.ofFile(history.files.at(file).id));
  await expect(repair({ kind: 'restore', version: evidence.id })).rejects.toThrow(`stillkept revert ${head.id}`);
  await expect(repair({ kind: 'restore-path', path: file, at: evidence.at + 100 })).rejects.toThrow('left as it is');
  await repair({ kind: 'revert', version: head.id });
  expect(home.read(file)).toBe(text(HIDDEN, rules));
});

test('a jump to a day begins with that day’s last version, whatever its id', async () => {
  const { home, file, install, ask } = shop();
  home.write(file, text(rules, lessons));
  await install({ [file]: [written('a', rules), written('a', rules, lessons[0])] });
  await ask(async (api) => {
    for (const { latest, before } of (await api.activity({ filter: {} })).filter((day) => day.latest)) {
      const { entries } = await api.timeline({ filter: {}, before: before ?? undefined, limit: 1 });
      expect(entries.find(({ type }) => type === 'version').version.id).toBe(latest);
    }
  });
});

test('one session overwrites another’s lines, and the guard leaves the notice alone', async () => {
  const { home, folder, index, ask, repair } = shop();
  const own = facts('own', 2);
  const [one, other] = [home.session(folder), home.session(folder)];
  const start = Date.now() - HOUR;
  const writes = [
    [one, rules],
    [one, rules, lessons],
    [other, rules, own],
  ];
  for (const [i, [session, ...lines]] of writes.entries()) {
    vi.setSystemTime(start + i * 60_000);
    session.write(index, text(...lines));
  }
  vi.useRealTimers();
  await ask((_, { history }) => history.files.setGuarded(history.files.at(index), true));
  expect(await ask((api) => api.backfill({}))).toMatchObject({ incidents: 1 });
  const [incident] = await scan(home);
  expect(incident).toMatchObject({ kind: 'stale-overwrite', level: 'notice', files: [{ lostLines: lessons }] });
  expect(home.read(index)).toBe(text(rules, own));
  await repair({ kind: 'recover', incident: incident.id });
  expect(home.read(index)).toBe(text(rules, lessons, own));
});

/** A session adds lessons while Stillkept is off, and then the file is lost. */
async function lostWhileOff(lose) {
  const world = shop();
  const { home, folder, file } = world;
  home.write(file, text(rules));
  await scan(home);
  home.session(folder).write(file, text(rules, lessons));
  lose(file);
  const [alert] = await scan(home);
  return { ...world, alert, backfill: () => world.ask((api) => api.backfill({})) };
}

test.each([
  ['wiped', (file) => fs.writeFileSync(file, '')],
  ['deleted', (file) => fs.rmSync(file)],
])('a loss that was judged at the start gains the lines that only transcripts show: %s', async (kind, lose) => {
  const { home, file, alert, backfill, repair } = await lostWhileOff(lose);
  expect(await backfill()).toMatchObject({ incidents: 0 });
  expect(await scan(home)).toMatchObject([{ kind, level: 'alert', files: [{ lostLines: [...rules, ...lessons] }] }]);
  await repair({ kind: 'recover', incident: alert.id });
  expect(home.read(file)).toBe(text(rules, lessons));
});

test('such lines get a notice if the loss was repaired already, and none if it was dismissed', async () => {
  const repaired = await lostWhileOff(fs.rmSync);
  await repaired.repair({ kind: 'recover', incident: repaired.alert.id });
  await repaired.backfill();
  const notices = await scan(repaired.home);
  expect(notices).toMatchObject([{ level: 'notice', files: [{ lostLines: lessons }] }]);
  await repaired.repair({ kind: 'recover', incident: notices[0].id });
  expect(repaired.home.read(repaired.file)).toBe(text(rules, lessons));

  const dismissed = await lostWhileOff(fs.rmSync);
  await dismissed.ask((api) => api.dismiss({ incident: dismissed.alert.id }));
  expect(await dismissed.backfill()).toMatchObject({ incidents: 0 });
});
