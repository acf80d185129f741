import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { text } from '../../testing/home.ts';
import type { Home } from '../../testing/home.ts';
import { facts } from '../../testing/prose.ts';
import { newHome, scan } from '../../testing/watching.ts';
import { withEngine } from '../one-shot.ts';

const SET_UP = { repair: { kind: 'set-up' } } as const;
const on = (home: Home, job) => withEngine(home.machine(), (engine, { api }) => job(api, engine));
const rulesOf = ({ claude }: Home): string => path.join(claude, 'CLAUDE.md');
const historyOf = ({ data }: Home): string => path.join(data, 'history.db');

/** The old computer has had `texts`, and the new one has imported them. */
async function importedTexts(texts: string[]): Promise<{ old: Home; home: Home }> {
  const [old, home] = [newHome(), newHome()];
  for (const content of texts) {
    old.write(rulesOf(old), content);
    await scan(old);
  }
  await on(home, (api) => api.importHistory({ folder: old.data }));
  return { old, home };
}

test('thinning keeps what a set-up needs, and what it took is not imported again', async () => {
  const texts = [1, 2, 3, 4].map((part) => text(facts(`part ${part}`, 2000)));
  const { old, home } = await importedTexts(texts);
  await on(home, (api) => api.changeSettings({ change: { storageCapMb: 1 } }));
  await on(home, async (api) => {
    expect((await api.log({})).length).toBeLessThan(texts.length);
    expect(await api.importHistory({ folder: old.data })).toMatchObject({ versions: 0 });
    await api.repair(SET_UP);
    expect(await api.verify({})).toMatchObject({ ok: true });
  });
  expect(home.read(rulesOf(home))).toBe(texts.at(-1));
});

test('a salvaged history still knows what it has imported, and takes it for no deleted file', async () => {
  const texts = [text('- Be brief.'), text('- Be brief.', '- Ask first.')];
  const { old, home } = await importedTexts(texts);
  fs.writeFileSync(historyOf(home), fs.readFileSync(historyOf(home)).fill('spoilt! ', 0, 300));
  expect(await scan(home)).toEqual([]);
  await on(home, async (api) => {
    expect((await api.status({})).problems).toMatchObject([{ message: expect.stringContaining('salvaged') }]);
    expect(await api.log({})).toMatchObject([{ source: 'import' }, { source: 'import' }]);
    await api.repair(SET_UP);
    expect(await api.importHistory({ folder: old.data })).toMatchObject({ versions: 0 });
  });
  expect(home.read(rulesOf(home))).toBe(texts.at(-1));
});

test('a text that was only rebuilt comes with a warning, and such code does not come', async () => {
  const [old, home] = [newHome(), newHome()];
  old.write(rulesOf(old), text('- Be brief.'));
  old.write(path.join(old.claude, 'skills', 'ship', 'SKILL.md'), text('How to ship.'));
  await scan(old);
  {
    using db = new DatabaseSync(historyOf(old));
    db.exec('UPDATE versions SET exact = 0');
  }
  await on(home, async (api) => {
    await api.importHistory({ folder: old.data });
    expect((await api.move({})).code).toEqual([]);
    expect((await api.repair(SET_UP)).notes.join()).toMatch(/CLAUDE\.md was rebuilt.*“ship” is not brought over/);
  });
  expect(home.read(rulesOf(home))).toBe(text('- Be brief.'));
});
