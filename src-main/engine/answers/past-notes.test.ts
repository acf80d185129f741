import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { text } from '../../testing/home.ts';
import { madeUpToken } from '../../testing/prose.ts';
import { newHome, scan } from '../../testing/watching.ts';
import { withEngine } from '../one-shot.ts';

const at = (time) => new Date(time).getTime();
const titles = (notes) => notes.map(({ title }) => title);

test('a day ends at local midnight, and has its own notes, links and instructions', async () => {
  const home = newHome();
  const memory = path.join(home.account, 'spaces/one/memory');
  const write = (name, content) => home.write(path.join(memory, name), content);
  const instruct = (instructions) =>
    home.write(
      path.join(home.account, 'spaces.json'),
      JSON.stringify({ spaces: [{ id: 'one', name: 'Books', instructions }] }),
    );
  instruct('Use euros.');
  write('MEMORY.md', text('- [Tax rules](vat.md) — when to add it', '- [Payroll](pay.md)'));
  write('vat.md', 'Prices include VAT.\n');
  await scan(home, at('2024-03-04T23:59:00'));
  instruct('Use pounds.');
  fs.rmSync(path.join(memory, 'vat.md'));
  write('MEMORY.md', '- [Payroll](pay.md)\n');
  write('pay.md', 'Pay on Fridays.\n');
  await scan(home, at('2024-03-05T00:01:00'));

  await withEngine(home.machine(), async (_, { api }) => {
    const [{ id: project }] = await api.projects({});
    const day = '2024-03-04';
    const then = await api.memoryOnDay({ project, day });
    expect(then).toMatchObject({ instructions: 'Use euros.', beginsAt: null });
    expect(titles(then.notes)).toEqual(['List of notes', 'Tax rules']);
    const [index, vat] = then.notes.map(({ file }) => file.id);
    expect((await api.pastNote({ file: index, day })).links).toEqual([{ target: 'vat.md', file: vat }]);
    expect(await api.noteGraph({ project, day })).toMatchObject([
      { kind: 'index' },
      { kind: 'missing', title: 'Payroll' },
      { kind: 'note', title: 'Tax rules' },
    ]);

    expect(titles((await api.memoryOnDay({ project, day: '2024-03-05' })).notes)).toEqual(['List of notes', 'Payroll']);
    expect(await api.pastNote({ file: vat, day: '2024-03-05' })).toBeNull();
    expect(titles(await api.deletedNotes({ project }))).toEqual(['Tax rules']);
    expect((await api.pastNote({ file: vat })).body).toBe('Prices include VAT.');
    const { beginsAt } = await api.memoryOnDay({ project, day: '2024-03-03' });
    expect(at(beginsAt)).toBe(at('2024-03-04T23:59:00'));
  });
});

test('a title is the first name that a person wrote, and never shows a key', async () => {
  const home = newHome();
  const shop = home.project('shop');
  const token = madeUpToken();
  const notes = {
    'a.md': '\uFEFF---\r\nname: Own name\r\n---\r\n# Heading\r\n',
    'b.md': text('---', 'name: a-slug', '---', 'Text.'),
    'c.md': text('```', '# a comment', '```', '# Größen', 'Text.'),
    'd.md': text('---', 'name: only-a-slug', '---', 'Text.'),
    'year_end-2024-03.md': 'Text.\n',
    'key.md': text('---', `name: ${token.toLowerCase()}`, '---', `${'x'.repeat(170)} ${token}`),
  };
  for (const [name, content] of Object.entries(notes)) home.write(path.join(shop.memory, name), content);
  home.write(shop.index, text('- [Listed](a.md)', '- [From the list](b.md)', '- [c.md](c.md)'));

  await withEngine(home.machine(), async (_, { api }) => {
    const listed = await api.notes({ project: (await api.projects({}))[0].id });
    expect(titles(listed)).toEqual(
      expect.arrayContaining(['Own name', 'From the list', 'Größen', 'Only a slug', 'Year end 2024-03']),
    );
    expect(JSON.stringify(listed).toLowerCase()).not.toContain(token.slice(10, 24).toLowerCase());
  });
});

test('the graph calls no link dead that leads to a note, and takes no code for a link', async () => {
  const home = newHome();
  const { index, memory } = home.project('shop');
  const links = ['| [[a\\|label]] |', '| --- |', '', '[[b#part]] [[sub/c]] [[gone]]'];
  home.write(index, text(links, '', '    [[indented]]', '', 'Test it with [[ -f x ]].'));
  for (const name of ['a.md', 'b.md', 'sub/c.md']) home.write(path.join(memory, name), 'A fact.\n');
  await withEngine(home.machine(), async (_, { api }) => {
    const [{ id: project }] = await api.projects({});
    const graph = await api.noteGraph({ project });
    expect(titles(graph.filter(({ kind }) => kind === 'missing'))).toEqual(['gone']);
    expect(graph.find(({ kind }) => kind === 'index').linksTo).toHaveLength(4);
  });
});
