import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withEngine } from '../../engine/one-shot.ts';
import { newHome } from '../../testing/watching.ts';
import { Eraser } from './eraser.ts';

const WORDS = [
  'rent',
  'Shop’s',
  '9100 €',
  'Straße',
  'ZÜRICH',
  'Zu\u0308rich',
  'ΟΔΟΣ',
  'İzmir',
  'ﬁne',
  'Ｗide',
  'ﾊﾟｽ',
  '請求書',
  '한글',
  'Пароль',
  '🔑',
  '"a\\b"',
  'x™',
  'a\0b',
];
const line = fc.array(fc.constantFrom(...WORDS), { minLength: 3, maxLength: 6 }).map((words) => words.join(' '));
const WESTERN = new TextDecoder('windows-1252').decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
const western = (text) =>
  Buffer.from(Array.from(text, (each) => (WESTERN.includes(each) ? WESTERN.indexOf(each) : 0xcf)));

const SAVED_AS = {
  utf8: (text) => Buffer.from(text),
  decomposed: (text) => Buffer.from(text.normalize('NFD')),
  windows: (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
  western,
  mixed: (text) => Buffer.concat([Buffer.from(text), western(text)]),
  cutShort: (text) => Buffer.from(`${text.trimEnd()}請`).subarray(0, -1),
  utf16le: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  utf16be: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
};
const PASTED_AS = {
  same: (text) => text,
  upper: (text) => text.toUpperCase(),
  decomposed: (text) => text.normalize('NFD'),
  spaced: (text) => ` ${text} \r\n`,
};

test('what a search for the exact text finds, forget erases, in as many versions as it said', async () => {
  const pick = fc.record({ hit: fc.nat(), from: fc.nat(3), paste: fc.constantFrom(...Object.keys(PASTED_AS)) });
  const lines = fc.array(line, { minLength: 2, maxLength: 4 });
  const property = fc.asyncProperty(lines, fc.array(pick, { minLength: 6, maxLength: 6 }), async (written, picks) => {
    const home = newHome();
    const text = written.map((each) => `- note ${each}\n`).join('');
    for (const [name, save] of Object.entries(SAVED_AS)) home.write(home.project(name).index, save(text));
    await withEngine(home.machine(), async (_, { api }) => {
      const search = (query) => api.searchAll({ text: query });
      for (const { hit, from, paste } of picks) {
        const hits = (await search('note')).filter((each) => !each.line.includes('[forgotten]'));
        if (hits.length === 0) return;
        const found = Array.from(hits[hit % hits.length].line)
          .slice(7 + from)
          .join('')
          .trim();
        const pasted = PASTED_AS[paste](found);
        const holders = new Set((await search(pasted.trim())).map((each) => each.path));
        if (Array.from(pasted.trim()).length < 6) continue;
        const preview = await api.forgetPreview({ subject: { what: 'text', text: pasted } });
        expect(preview.versions).toBeGreaterThanOrEqual(holders.size);
        expect(await api.forgetText({ text: pasted })).toMatchObject({ versions: preview.versions });
        expect(await search(pasted.trim())).toEqual([]);
      }
    });
  });
  await fc.assert(property, { seed: 10, numRuns: 10, endOnFailure: true });
});

test.each(Object.keys(SAVED_AS))('in a file saved as %s, every byte around the text stays', (name) => {
  const property = fc.property(line, line, (before, after) => {
    const saved = (middle) => SAVED_AS[name](`${before} ${middle} ${after}\n`);
    expect(new Eraser(['CAFÉ’S SAFE ']).fromBytes(saved('café’s safe'))).toEqual(saved('[forgotten]'));
  });
  fc.assert(property, { seed: 10, numRuns: 30 });
});
