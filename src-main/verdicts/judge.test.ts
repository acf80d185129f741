import { describe, expect, test } from 'vitest';
import { sameLines, textsOf } from '../../src-shared/lines.ts';
import { docOf } from '../claude/memory-text.ts';
import { text } from '../testing/home.ts';
import { facts } from '../testing/prose.ts';
import { judge } from './judge.ts';

const doc = (content, store = 'auto-memory') => docOf(store, Buffer.from(content));

/** The verdict on the last of some versions, each judged in its turn. */
function verdictOn(versions, evidence = {}, store?) {
  const history = [];
  let verdict;
  for (const [i, content] of versions.entries()) {
    const after = doc(content, store);
    const twinAt = history.find((past) => sameLines(past.doc, after))?.at;
    verdict = i ? judge({ history, after, twinAt, ...(i === versions.length - 1 && evidence) }) : { kind: 'first' };
    history.push({ doc: after, verdict: verdict.kind, at: i });
  }
  return verdict.lost ? { ...verdict, lost: textsOf(verdict.lost), returned: textsOf(verdict.returned) } : verdict;
}

const base = facts('base', 6);
const [mine, yours] = ['- Staging needs the VPN before any deploy.', '- Invoices are numbered without gaps.'];

describe('a loss', () => {
  test('a return to an earlier text, even where the lost line only reworded an older one', () => {
    const [monday, friday] = ['- Ship releases on Monday morning', '- Ship releases on Friday morning'];
    expect(verdictOn([text(monday), text(friday), text(monday)])).toMatchObject({
      kind: 'rollback',
      lost: [friday],
      returned: [monday],
    });
  });

  test('a line that another session never saw', () => {
    expect(verdictOn([text(base), text(base, mine), text(base, yours)])).toMatchObject({
      kind: 'stale-overwrite',
      lost: [mine],
    });
  });

  test('everything since a base several versions back', () => {
    const later = facts('later', 3);
    const versions = [0, 1, 2, 3].map((n) => text(base, later.slice(0, n)));
    expect(verdictOn([...versions, text(base, yours)])).toMatchObject({ kind: 'stale-overwrite', lost: later });
  });

  test('in Japanese, and saved as UTF-16', () => {
    const wide = (...lines) => Buffer.from(`\uFEFF${text(...lines)}`, 'utf16le');
    const [first, lost, other] = [
      '- 敬語で返事をする',
      '- 請求書は毎月末に経理部へ送る',
      '- 会議の議事録は箇条書きにする',
    ];
    expect(verdictOn([text(first), text(first, lost), wide(first, other)])).toMatchObject({
      kind: 'stale-overwrite',
      lost: [lost],
    });
  });

  test('the first writer’s text coming back over the second’s is a loss again', () => {
    expect(verdictOn([text(base), text(base, mine), text(base, yours), text(base, mine)])).toMatchObject({
      lost: [yours],
    });
  });

  test.each([
    ['emptied', ' \n'],
    ['garbled', text(facts('big', 40)).slice(0, 900).padEnd(2000, '\0')],
    ['wording-gone', text(facts('template', 20))],
    ['wording-gone', text(facts('big', 3), '(the rest is unchanged)')],
  ])('wiped: %s', (rule, after) => {
    expect(verdictOn([text(facts('big', 40)), after])).toMatchObject({ kind: 'wiped', rule });
  });

  test('an old copy brings back what was removed, but stranded text is welcome', () => {
    const fromCopy = { matchesOlderCopy: true };
    expect(verdictOn([text(base, mine), text(base), text(base, mine)], fromCopy)).toMatchObject({
      rule: 'removed-text-back',
      returned: [mine],
    });
    expect(verdictOn([text(base), text(base, mine)], fromCopy).kind).toBe('edit');
    expect(verdictOn([text(base), text(base, mine), text(base), text(base, mine)], fromCopy).kind).toBe('edit');
  });

  test('one project leaving the list is archiving; two are a wipe', () => {
    const list = (...ids) => JSON.stringify({ spaces: ids.map((id) => ({ id, name: id })) });
    expect(verdictOn([list('a', 'b', 'c'), list('a', 'b')], {}, 'cowork-projects')).toMatchObject({
      kind: 'trimmed',
      rule: 'project-archived',
    });
    expect(verdictOn([list('a', 'b', 'c'), list('a')], {}, 'cowork-projects').kind).toBe('wiped');
  });
});

describe('a notice', () => {
  test('half of a file is cut', () => {
    expect(verdictOn([text(facts('big', 40)), text(facts('big', 20))]).kind).toBe('trimmed');
  });

  test('a summary in the file’s own words', () => {
    const summary = facts('big', 40)
      .filter((_, i) => i % 8 === 0)
      .map((line) => `In short:${line.slice(8, 29)}`);
    expect(verdictOn([text(facts('big', 40)), text(summary)]).kind).toBe('trimmed');
  });
});

describe('an edit', () => {
  const note = (stamps) => text('---', ...stamps, '---', '', base);
  test.each([
    [
      'rewording the newest line',
      [text(base), text(base, mine), text(base, '- Any deploy to staging needs the office VPN.')],
    ],
    [
      'rewording in Japanese',
      [text(base), text(base, '- 請求書は毎月末に経理部へ送る'), text(base, '- 請求書は毎月末までに経理部へ送付する')],
    ],
    [
      'a new hook for the newest index entry',
      [
        text(base),
        text(base, '- [Plan](plan.md) — first idea here'),
        text(base, '- [Roadmap](plan.md) — all settled now'),
      ],
    ],
    [
      'removing a line that has long been there',
      [text(base), text(base, mine), text(base, mine, yours), text(base, yours)],
    ],
    [
      'other bullets and numbers',
      [text(base), text(base.map((line, i) => line.replace('-', `${i + 1}.`))), text(base)],
    ],
    [
      'stamps',
      [
        note(['name: A B', 'type: user']),
        note(['name: a-b', 'metadata:', '  type: "user"', '  modified: 2026-01-01']),
        note(['name: A B', 'type: user']),
      ],
    ],
    ['putting a wiped file right by hand', [text(base), text(facts('template', 9)), text(base)]],
  ])('%s', (_name, versions) => {
    expect(verdictOn(versions).kind).toBe('edit');
  });

  test('moving the newest line to another file', () => {
    expect(verdictOn([text(base), text(base, mine), text(base)], { elsewhere: doc(mine).lines }).kind).toBe('edit');
  });
});
