import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { facts } from '../../testing/prose.ts';
import { newHome } from '../../testing/watching.ts';
import { apiOf } from '../api.ts';
import { withEngine } from '../one-shot.ts';

const OLD = '- The year ends in March.\n';
const VAT = '- File VAT by the seventh.\n';
const EUROS = '- Amounts are in euros.\n';

/** Each `ask` starts an engine of its own, so every step also crosses a restart. */
async function memoryWith(first: string | Buffer = OLD) {
  const home = newHome();
  const { memory, index } = home.project('shop');
  const clock = { ahead: 0 };
  const machine = () => home.machine(() => Date.now() + clock.ahead);
  const ask = (name, input = {}) => withEngine(machine(), (_, { api }) => apiOf(api)[name](input));
  home.write(index, first);
  await ask('status');
  const texts = async () => (await ask('lessons')).map(({ text }) => text);
  const idOf = async (part) => (await ask('lessons')).find(({ text }) => text.includes(part)).id;
  return { home, memory, index, clock, ask, texts, idOf };
}

test('a keep lasts, can be undone later, and stores nothing of the text', async () => {
  const { home, index, ask, texts, idOf } = await memoryWith();
  home.write(index, OLD + VAT + EUROS);
  await ask('keepLessons', { lessons: [await idOf('VAT')] });
  home.write(index, EUROS + OLD + '- Quotes show net prices.\n' + VAT);
  expect(await texts()).toEqual(['Amounts are in euros.', 'Quotes show net prices.']);
  const [{ id, title }] = await ask('decisions');
  expect(title).toBe('Kept 1 lesson');
  const stored = await withEngine(home.machine(), ({ history }) => history.memos.read('review-keeps', String(id)));
  expect(stored.marks).toEqual([expect.stringMatching(/^\d+:1$/)]);
  await ask('undoKeep', { keep: id });
  expect(await texts()).toContain('File VAT by the seventh.');
});

test.each([
  ['CRLF and a BOM', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
])('with %s, an edit and a drop change only their lines, and are no news', async (_, bytesOf) => {
  const { home, index, ask, texts, idOf } = await memoryWith(bytesOf(OLD));
  home.write(index, bytesOf(VAT + OLD + EUROS));
  const edit = await ask('editLesson', { lesson: await idOf('VAT'), text: 'File VAT by the tenth.' });
  const lesson = await idOf('euros');
  const drop = await ask('dropLesson', { lesson });
  await expect(ask('dropLesson', { lesson })).rejects.toThrow('changed or gone');
  expect(fs.readFileSync(index)).toEqual(bytesOf(`- File VAT by the tenth.\n${OLD}`));
  expect(await texts()).toEqual([]);
  for (const { operation } of [drop, edit]) await ask('undo', { operation });
  expect(fs.readFileSync(index)).toEqual(bytesOf(VAT + OLD + EUROS));
  expect(await texts()).toEqual(['File VAT by the seventh.', 'Amounts are in euros.']);
  expect(await ask('incidents', { closed: true })).toEqual([]);
});

test('the last lesson of a note takes the note and its index line with it', async () => {
  const { home, memory, index, ask, texts, idOf } = await memoryWith();
  const note = path.join(memory, 'refunds.md');
  home.write(note, '---\nname: refunds\n---\nRefunds need a second approval.\n');
  home.write(index, `${OLD}- [Refunds](refunds.md) — who approves\n`);
  expect(await ask('lessons')).toMatchObject([{ title: 'Refunds', summary: 'who approves' }]);
  const { operation } = await ask('dropLesson', { lesson: await idOf('approval') });
  expect([fs.existsSync(note), home.read(index)]).toEqual([false, OLD]);
  await ask('undo', { operation });
  expect(await texts()).toEqual(['Refunds need a second approval.']);
  expect(await ask('incidents', { closed: true })).toEqual([]);
});

test('a dropped lesson that comes back says so, until its text is forgotten', async () => {
  const { home, index, ask, idOf } = await memoryWith();
  home.write(index, OLD + VAT);
  await ask('dropLesson', { lesson: await idOf('VAT') });
  home.write(index, OLD + VAT);
  expect(await ask('lessons')).toMatchObject([{ droppedAt: expect.any(String) }]);
  await ask('dropLesson', { lesson: await idOf('VAT') });
  await ask('forgetText', { text: 'File VAT by the seventh.' });
  home.write(index, OLD + VAT);
  expect(await ask('lessons')).toMatchObject([{ droppedAt: null }]);
});

test('bringing back a loss leaves out a lesson that was dropped since', async () => {
  const lost = facts('books', 12).join('\n') + '\n';
  const { home, index, ask, idOf } = await memoryWith(lost);
  home.write(index, lost + VAT);
  await ask('status');
  home.write(index, '');
  const [{ id }] = await ask('incidents');
  home.write(index, EUROS + VAT);
  await ask('dropLesson', { lesson: await idOf('VAT') });
  await ask('repair', { repair: { kind: 'recover', incident: id } });
  expect(home.read(index)).toContain(lost);
  expect(home.read(index)).toContain(EUROS);
  expect(home.read(index)).not.toContain(VAT);
});

test('the reminder is off at first, and then comes once a week', async () => {
  const { home, index, ask } = await memoryWith();
  home.write(index, OLD + VAT);
  expect(await ask('claimWeeklyReview')).toBeNull();
  await ask('changeSettings', { change: { weeklyReview: true } });
  expect(await ask('claimWeeklyReview')).toEqual({ lessons: 1, projects: 1 });
  expect(await ask('claimWeeklyReview')).toBeNull();
});

test.each([
  ['a line in an older code block', '```sh\nnpm test\n```\n', '```sh\nnpm test\nnpm run wrong\n```\n'],
  ['a line in an older quote', '> Be brief.\n', '> Be brief.\n> Be wrong.\n'],
  ['a paragraph in an older item', '- Test.\n\n  Twice.\n', '- Test.\n\n  Twice.\n\n  And wrong.\n'],
  ['a rule with its reasons', OLD, `${OLD}\nBe wrong.\n\n**Why:** Asked for.\n\n**How to apply:** Always.\n`],
  ['a command with its lead-in', OLD, `${OLD}\nDeploy with:\n\n\`\`\`\nwrong\n\`\`\`\n`],
  ['a lesson under its own new heading', OLD, `${OLD}\n## Taxes\n\n### VAT\n\n- Be wrong.\n`],
  ['a lesson under an older heading', `${OLD}\n## Taxes\n`, `${OLD}\n## Taxes\n- Be wrong.\n`],
])('dropping %s gives the file as it was', async (_, before, after) => {
  const { home, index, ask, idOf } = await memoryWith(before);
  home.write(index, after);
  await ask('dropLesson', { lesson: await idOf('wrong') });
  expect(home.read(index)).toBe(before);
});

test.each([
  ['older text', 'The year ends\nin March.\n', 'The year ends\nin March. It is wrong to\nfile late.\n'],
  ['indented under', `${OLD}- Taxes\n  - File early.\n`, `${OLD}- Only in the wrong years\n  - File early.\n`],
])('a drop that would harm other lines is refused: %s', async (reason, before, after) => {
  const { home, index, ask, idOf } = await memoryWith(before);
  home.write(index, after);
  expect(await ask('lessons', {})).toContainEqual(
    expect.objectContaining({ whyNoDrop: expect.stringContaining(reason) }),
  );
  await expect(ask('dropLesson', { lesson: await idOf('wrong') })).rejects.toThrow(reason);
  expect(home.read(index)).toBe(after);
});

test('keeping a line does not keep its twin under another heading', async () => {
  const { home, index, ask, idOf } = await memoryWith();
  home.write(index, `${OLD}\n## Shop\n${VAT}\n## Charity\n${VAT}`);
  await ask('keepLessons', { lessons: [await idOf('VAT')] });
  expect(await ask('lessons')).toMatchObject([{ heading: 'Charity' }]);
});

test('a new note shows its index line in any form, and no key in its name', async () => {
  const { home, memory, index, ask } = await memoryWith();
  const key = 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8';
  home.write(path.join(memory, 'refunds.md'), `---\nname: ghp_${key}\n---\nRefunds need approval.\n`);
  home.write(index, `${OLD}- \`refunds.md\` — pay by cheque\n`);
  const [{ title, summary }] = await ask('lessons');
  expect(summary).toContain('pay by cheque');
  expect(title).not.toContain(key);
});

test('undoing a drop or an edit lists the lesson again, however old it is', async () => {
  const { home, index, clock, ask, texts, idOf } = await memoryWith();
  home.write(index, OLD + VAT + EUROS + '- Quotes show net prices.\n');
  await texts();
  clock.ahead = 9 * 86_400_000;
  const drop = await ask('dropLesson', { lesson: await idOf('VAT') });
  const edit = await ask('editLesson', { lesson: await idOf('euros'), text: 'Amounts are in pounds.' });
  await ask('keepLessons', { lessons: [await idOf('Quotes')] });
  for (const { operation } of [edit, drop]) await ask('undo', { operation });
  expect(await texts()).toEqual(['File VAT by the seventh.', 'Amounts are in euros.']);
});

test('a dropped lesson is listed each time it returns, and known in nearly the same words', async () => {
  const { home, index, ask, texts, idOf } = await memoryWith();
  home.write(index, OLD + VAT);
  await ask('dropLesson', { lesson: await idOf('VAT') });
  home.write(index, OLD + VAT);
  await ask('keepLessons', { lessons: [await idOf('VAT')] });
  home.write(index, OLD + EUROS);
  await texts();
  home.write(index, OLD + EUROS + VAT);
  expect(await texts()).toContain('File VAT by the seventh.');
  home.write(index, `${OLD}- Always file VAT by\n  the **seventh**\n- File VAT by the tenth.\n`);
  expect(await ask('lessons')).toMatchObject([{ droppedAt: expect.any(String) }, { droppedAt: null }]);
});
