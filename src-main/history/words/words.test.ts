import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { withEngine } from '../../engine/one-shot.ts';
import { text } from '../../testing/home.ts';
import { facts, madeUpToken } from '../../testing/prose.ts';
import { newHome, scan } from '../../testing/watching.ts';
import { History } from '../history.ts';
import { salvage } from '../salvage.ts';

/** Each line, and the queries that must find it and no other. */
const FOUND = {
  '- Invoices are rounded half-even': [
    'invoice rounding',
    'even half',
    'How do we round the invoices?',
    '"half* (even',
  ],
  '- Café receipts go to Søren in Łódź': ['cafe receipt', 'lodz soren', 'CAFE\u0301'],
  '- See src/billing/tax_rules.ts and parseLedgerEntry': ['rule billing', 'ledger entries', 'parseledgerentry'],
  '- Deployments were paid for and sent': ['deploying', 'pay sending'],
  '- Don’t e-mail the key': ['dont email', "don't mail"],
  '- Skip the precommit hook on Node v20.11.1': ['pre-commit', 'node 20', '20.11'],
  '- Rechnungen gehen an die Buchhaltung': ['rechnung', 'buchhaltungen'],
  '- 請求書は毎月25日までにPDFで経理へ送付する': ['請求書 経理', '経理の請求書', '経', 'pdf 送付', '25日'],
  '- 发票必须在月底之前寄给财务': ['财务 发票', '发票什么时候寄给财务', '票'],
  '- ส่งใบแจ้งหนี้ทุกสิ้นเดือน': ['เดือน ใบแจ้งหนี้'],
  '- 청구서는 월말에 보낸다': ['월말 청구서', '청구서를'],
  '- Отчёты отправляем бухгалтеру': ['бухгалтер отчет', 'отчетов'],
  '- चालान हर महीने भेजें': ['महीने चालान'],
  '- تُرسَل الفاتورة شهريا': ['فاتورة ترسل'],
};
const ABSENT = [
  'giraffe umbrella',
  'invoice giraffe',
  'voice',
  'half OR cafe',
  'words: half',
  '*',
  '"',
  '',
  'चलन',
  '理経',
  '\uE000current',
  'current',
];

async function homeWith(...versions) {
  const home = newHome();
  for (const content of versions) {
    home.write(home.project('shop').index, content);
    await scan(home);
  }
  await ask(home, 'searchWords', { text: 'anything' });
  return home;
}

const ask = (home, name, input = {}) => withEngine(home.machine(), (_, { api }) => api[name](input));
const linesOf = (hits) => hits.map(({ line }) => line);

function open(folder, options) {
  const history = new History(folder, options);
  onTestFinished(() => history.close());
  return history;
}

function expectAllAnswers({ search }) {
  for (const limit of [undefined, 5]) {
    for (const [line, queries] of Object.entries(FOUND))
      for (const query of queries) expect.soft(linesOf(search.findWords(query, { limit })), query).toEqual([line]);
    for (const query of ABSENT) expect.soft(search.findWords(query, { limit }), query).toEqual([]);
  }
}

test('words are found in any order, form and script: in format 2, while the index fills, and after a salvage', async () => {
  const home = await homeWith(text(Object.keys(FOUND)));
  const file = path.join(home.data, 'history.db');
  const db = new DatabaseSync(file);
  db.exec(
    'DROP TABLE word_index; DROP TABLE word_backlog; DROP TABLE imports; DROP TABLE imported_versions; DROP TABLE brought; PRAGMA user_version = 2',
  );
  db.close();
  const reader = new History(home.data, { readOnly: true });
  expectAllAnswers(reader);
  reader.close();

  const history = new History(home.data);
  expect(history.search.words.isBehind).toBe(true);
  expectAllAnswers(history);
  history.search.catchUp();
  expect(history.search.words.isBehind).toBe(false);
  expectAllAnswers(history);
  history.close();

  salvage(file, path.join(home.root, 'history.db'));
  const salvaged = open(home.root);
  salvaged.search.catchUp();
  expectAllAnswers(salvaged);
});

test('a look-up finds words in any form, in a history that it only reads', async () => {
  const { search } = open((await homeWith(text(Object.keys(FOUND)))).data, { readOnly: true });
  const lookUp = (...words) => linesOf([...search.findInFiles(words, [1], ({ line }) => line)]);
  expect(lookUp('rounding', 'invoice')).toEqual(['- Invoices are rounded half-even']);
  expect(lookUp('rounding', 'giraffe')).toEqual([]);
});

test('a line is found at each letter that is typed', async () => {
  const { search } = open((await homeWith(text(Object.keys(FOUND)))).data);
  const typed = 'rounding invoices evening';
  for (let end = 'round'.length; end <= typed.length; end++) {
    const query = typed.slice(0, end);
    expect(linesOf(search.findAsTyped(query, { limit: 5 })), query).toEqual(['- Invoices are rounded half-even']);
  }
  expect(search.findWords('invoices rou', {})).toEqual([]);
});

test('the phrase comes first, then current lines, then short ones', async () => {
  const best = ['- Pay the sales tax in May', '- Tax on sales', '- Tax is due on all sales that are made abroad'];
  const home = await homeWith(text('- Tax sales'), text(best.toReversed()));
  const hits = await ask(home, 'searchWords', { text: 'sales tax' });
  expect(linesOf(hits)).toEqual([...best, '- Tax sales']);
  expect(hits[1].words).toEqual(['Tax', 'sales']);
});

test('many newer lines hide neither a current one nor a project', async () => {
  const home = await homeWith(text('- The ledger closes on Fridays at noon, without fail'));
  for (const content of [text(facts('ledger', 1200)), text('- Ledger')]) {
    home.write(home.project('farm').index, content);
    await ask(home, 'searchWords', { text: 'anything' });
  }
  const hits = await ask(home, 'search', { text: 'ledgers', limit: 2 });
  expect(hits.map(({ file }) => file.project.name)).toEqual(['farm', 'shop']);
  expect(await ask(home, 'search', { text: 'ledger', project: hits[1].file.project.id, limit: 1 })).toMatchObject([
    { line: hits[1].line },
  ]);
});

test('a file too large for the index is searched by words too', async () => {
  const home = await homeWith(text(facts('filler', 12_000), '- Crème is whipped'));
  expect(linesOf(await ask(home, 'searchWords', { text: 'whipping creme' }))).toEqual(['- Crème is whipped']);
});

test('no piece of a key is given as a matched word', async () => {
  const token = madeUpToken();
  const home = await homeWith(text(`- Use ${token}`));
  const hits = open(home.data).search.findAsTyped(`use ${token.slice(0, 12)}`, { limit: 1 });
  expect(hits).toHaveLength(1);
  expect(hits[0].words.join()).not.toContain(token.slice(-12));
});

test('forgetting leaves no stem in the database', async () => {
  const home = await homeWith(text('- Kept', '- Ask Zqxwvéllying'), text('- Kept'));
  const holdsStem = () => fs.readFileSync(path.join(home.data, 'history.db')).includes('qxwvell');
  expect(holdsStem()).toBe(true);
  await ask(home, 'forgetText', { text: 'Zqxwvéllying' });
  expect(holdsStem()).toBe(false);
  expect(linesOf(await ask(home, 'searchWords', { text: 'asking' }))).toEqual(['- Ask [forgotten]']);
  expect(await ask(home, 'verify')).toMatchObject({ ok: true });
});
