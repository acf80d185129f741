import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withEngine } from '../../engine/one-shot.ts';
import { text } from '../../testing/home.ts';
import { newHome, scan } from '../../testing/watching.ts';
import { inspectTarget } from '../target.ts';

const [OLD, NEW] = [text('- Use pnpm.'), text('- Use pnpm.', '- Tag from main only.')];
const DIARY = text('Dear diary, today it rained.');

const ask = (home, name, input) => withEngine(home.machine(), (_, { api }) => api[name](input));
const restore = (home, version) => ask(home, 'repair', { repair: { kind: 'restore', version } });

/** A rule with the versions 1 and 2, and a place for it outside the project, which the user has approved. */
async function withRule() {
  const home = newHome();
  const { folder } = home.project('shop');
  const file = path.join(folder, '.claude', 'rules', 'style.md');
  const projects = { [folder]: { hasClaudeMdExternalIncludesApproved: true } };
  home.write(path.join(home.path, '.claude.json'), JSON.stringify({ projects }));
  for (const content of [OLD, NEW]) {
    home.write(file, content);
    await scan(home);
  }
  return { home, file, outside: path.join(home.path, 'elsewhere', 'style.md') };
}

function linkFile(file, outside) {
  fs.rmSync(file, { recursive: true, force: true });
  fs.symlinkSync(outside, file);
}
const linkFolder = (file, outside) => linkFile(path.dirname(file), path.dirname(outside));
const LINKS = [
  ['the file', linkFile],
  ['its folder', linkFolder],
];

test.each(LINKS)('nothing is written to another file once %s is a link to it', async (_what, link) => {
  const { home, file, outside } = await withRule();
  const { operation } = await restore(home, 1);
  home.write(outside, DIARY);
  link(file, outside);
  const append = () =>
    withEngine(home.machine(), (engine, session) =>
      session.operate(() => ({
        kind: 'share',
        writes: [{ target: inspectTarget(engine, file), bytes: Buffer.from(DIARY + NEW) }],
      })),
    );
  for (const content of [DIARY, DIARY + DIARY]) {
    home.write(outside, content);
    await expect(restore(home, 2)).rejects.toThrow(outside);
    await expect(ask(home, 'undo', { operation })).rejects.toThrow(outside);
    await expect(append()).rejects.toThrow(outside);
    expect(home.read(outside)).toBe(content);
  }
});

test('no file is made in a folder that a new link leads to', async () => {
  const { home, file, outside } = await withRule();
  home.write(path.join(path.dirname(outside), 'other.md'), DIARY);
  linkFolder(file, outside);
  await expect(restore(home, 2)).rejects.toThrow(outside);
  expect(fs.existsSync(outside)).toBe(false);
});

test('the other file gets its own text back, and once the link is removed, so does the first', async () => {
  const { home, file, outside } = await withRule();
  home.write(outside, DIARY);
  linkFile(file, outside);
  await scan(home);
  home.write(outside, '');
  await restore(home, 3);
  fs.rmSync(file);
  await restore(home, 2);
  expect([home.read(file), home.read(outside)]).toEqual([NEW, DIARY]);
});

test.each(LINKS)('a file that moved with its text is still the same when %s links back', async (_what, link) => {
  const { home, file, outside } = await withRule();
  const { operation } = await restore(home, 1);
  home.write(outside, OLD);
  fs.rmSync(file);
  await scan(home);
  link(file, outside);
  await ask(home, 'undo', { operation });
  expect(home.read(outside)).toBe(NEW);
  await restore(home, 1);
  expect(home.read(outside)).toBe(OLD);
});

test.each([
  ['renamed', fs.renameSync],
  ['copied', (from, to) => fs.cpSync(from, to, { recursive: true })],
])('a file that was deleted before its folder was %s comes back in the new place', async (_how, move) => {
  const { home, file, outside } = await withRule();
  home.write(path.join(path.dirname(file), 'other.md'), DIARY);
  fs.rmSync(file);
  await scan(home);
  move(path.dirname(file), path.dirname(outside));
  linkFolder(file, outside);
  await restore(home, 2);
  expect(home.read(outside)).toBe(NEW);
});

test('a folder that moved stays the same when its only file is edited afterwards', async () => {
  const { home, file, outside } = await withRule();
  fs.renameSync(path.dirname(file), path.dirname(outside));
  linkFolder(file, outside);
  await scan(home);
  home.writeAsClaude(outside, OLD);
  await restore(home, 2);
  expect(home.read(outside)).toBe(NEW);
});
