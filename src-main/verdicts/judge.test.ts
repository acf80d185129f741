import { describe, expect, test } from 'vitest';
import { text } from '../testing/home.ts';
import { facts } from '../testing/prose.ts';
import { base, doc, mine, verdictOn, yours } from '../testing/verdicts.ts';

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

describe('an instruction file', () => {
  const rules = [
    '- Run the unit tests before every commit to the main branch.',
    '- The billing service owns every write to the orders database.',
    '- Ask for a review before changing the public interface.',
    '- Keep secrets out of the logs and out of commit messages.',
    '- Releases go out on Tuesday after the smoke checks pass.',
    '- Write migrations so that they can be rolled back safely.',
  ];
  const verdictAfter = (...lines) => verdictOn([text(rules), text(...lines)], { role: 'instructions' });

  test('is wiped by another on the same subject', () => {
    const template = [
      '- Each commit needs tests and a clear description.',
      '- Never query the database from a component.',
      '- A service should have one small interface.',
      '- Review your logs after a deployment fails.',
      '- Start a new branch for all work, including migrations.',
      '- Prefer plain functions; document whatever is public.',
    ];
    expect(verdictAfter(template)).toMatchObject({ kind: 'wiped', rule: 'sentences-gone', lost: rules });
  });

  test('is not wiped by rewording, wrapping or a summary', () => {
    const reworded = [
      '1. Before you commit to main, unit tests must be run.',
      '2. Only billing may write to the orders database.',
      '3. A public interface needs a review prior to any change.',
      '4. No secrets in logs or commit messages.',
      '5. Once smoke checks pass, ship on Tuesday.',
      '6. Migrations must be safe to get rolled back.',
    ];
    expect(verdictAfter(reworded).kind).toBe('edit');
    expect(verdictAfter(rules.flatMap((rule) => rule.match(/(?:\S+ ?){1,3}/g))).kind).toBe('edit');
    expect(verdictAfter('Tests before commit, review interface changes, no secrets, releases Tuesday.').kind).toBe(
      'trimmed',
    );
  });
});

describe('a rewritten note', () => {
  const turns = (count) => Array.from({ length: count }, (_, turn) => text(facts(`turn ${turn}`, 8)));
  const note = { role: 'note', name: 'billing.md' };

  test('is a notice, until that is its habit', () => {
    expect(verdictOn(turns(2), note).kind).toBe('trimmed');
    expect(verdictOn(turns(3), note).kind).toBe('edit');
    expect(verdictOn(turns(2), { ...note, name: 'last_session.md' }).kind).toBe('edit');
  });

  test('is still missed when it is emptied', () => {
    expect(verdictOn([...turns(4), ''], note).kind).toBe('wiped');
  });
});

describe('a very long text', () => {
  const many = Array.from({ length: 60_000 }, (_, i) => `- fact ${i}`);
  const withLine = (line) => text(many.toSpliced(30_000, 0, line));

  test('is judged as a short one is', () => {
    const versions = [text(many), withLine(mine)];
    expect(verdictOn([...versions, text(many)])).toMatchObject({ kind: 'rollback', lost: [mine] });
    expect(verdictOn([...versions, withLine(yours)])).toMatchObject({ kind: 'stale-overwrite', lost: [mine] });
    expect(verdictOn([text(many), text(many.toSpliced(100, 1500))]).kind).toBe('trimmed');
    expect(verdictOn([text(many), text(mine)]).lost).toHaveLength(many.length);
  }, 30_000);
});

describe('each sign is enough alone', () => {
  const big = facts('big', 40);

  test('a longer text that is cut at the old size', () => {
    const versions = [text(base, mine), `${text(base, yours)}- Ask first`];
    const ending = { hadLineEnd: true, hasLineEnd: false, isSameSize: true };
    expect(verdictOn(versions, { ending })).toMatchObject({ rule: 'cut-off', lost: [mine] });
    expect(verdictOn(versions, { ending: { ...ending, isSameSize: false } }).kind).toBe('edit');
  });

  test('a cut inside a word, though a line end follows it', () => {
    const ending = { hadLineEnd: true, hasLineEnd: true, isSameSize: false };
    expect(verdictOn([text(base, mine, yours), text(base, '- Staging nee')], { ending }).rule).toBe('cut-off');
  });

  test('half of the lines replaced by as many on other subjects', () => {
    expect(verdictOn([text(big), text(big.slice(0, 20), facts('other', 20))]).rule).toBe('large-part');
  });

  test('every line shortened in its own words', () => {
    const long = big.map((line) => `${line} ${facts(line, 1)[0].slice(2, 40)}`);
    const short = big.map((line) => line.slice(0, -4));
    expect(verdictOn([text(long), text(short)]).rule).toBe('large-part');
  });

  test('a removed sentence that is back, though the lost line seems reworded', () => {
    const verdict = verdictOn([
      text(yours, base),
      text(base, mine),
      text(yours, base, '- Staging needs a review before noon.'),
    ]);
    expect(verdict).toMatchObject({ kind: 'stale-overwrite', returned: [yours] });
    expect(
      verdictOn([text(yours, base), text(base, mine), text(base, '- Staging needs a review before noon.')]).kind,
    ).toBe('edit');
  });

  test('a status note may replace its newest line', () => {
    const versions = [text(base), text(base, mine), text(base, yours)];
    expect(verdictOn(versions, { role: 'note', name: 'status.md' }).kind).toBe('edit');
  });

  test('a text cut to its first lines, though those hold most of its words', () => {
    const lines = Array.from({ length: 40 }, (_, i) => `${mine} ${i}`);
    expect(verdictOn([text(lines), text(lines.slice(0, 2))]).rule).toBe('wording-gone');
  });

  test('a line that is right to go is not missed', () => {
    const unwanted = doc(mine).keys;
    expect(verdictOn([text(base), text(base, mine), text(base)], { unwanted }).kind).toBe('edit');
  });
});
