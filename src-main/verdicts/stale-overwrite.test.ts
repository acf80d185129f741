import { describe, expect, test } from 'vitest';
import { text } from '../testing/home.ts';
import { facts } from '../testing/prose.ts';
import { base, doc, mine, section, verdictOn, yours } from '../testing/verdicts.ts';

const fence = (...lines) => ['```sh', ...lines, '```'];

describe('an overwrite where both writers share a line', () => {
  const header = ['| Name of service | Port it uses | Owner |', '| --- | --- | --- |'];
  const stock = 'Run this from the root of the repository.';
  test.each([
    ['a command', fence('cd apps/web', 'npm run lint'), fence('cd apps/web', 'npm run build'), 'npm run lint'],
    [
      'a table header',
      [...header, '| web | 3000 | Sales |'],
      [...header, '| api | 4000 | Sales |'],
      '| web | 3000 | Sales |',
    ],
    ['a label', ['**How to apply this:**', mine], ['**How to apply this:**', yours], mine],
    ['a stock sentence', [stock, mine], [stock, yours], mine],
  ])('%s', (_name, first, second, lost) => {
    const verdict = verdictOn([
      text(base),
      text(base, section('Checks', first)),
      text(base, section('Release', second)),
    ]);
    expect(verdict).toMatchObject({ kind: 'stale-overwrite', lost: ['## Checks', lost] });
  });

  test('a key in a JSON block, whose neighbour only gained a comma', () => {
    const json = (...keys) => text(base, '```json', '{', keys.join(',\n'), '}', '```');
    const [dev, lint, build] = ['dev', 'lint', 'build'].map((name) => `  "${name}": "npm run ${name}"`);
    expect(verdictOn([json(dev), json(dev, lint), json(dev, build)])).toMatchObject({
      kind: 'stale-overwrite',
      lost: [lint],
    });
    expect(verdictOn([json(dev), json(dev, lint), json(dev, lint, build)]).kind).toBe('edit');
    expect(verdictOn([json(dev), json(dev, lint), json(dev, lint.replace('npm run', 'yarn'))]).kind).toBe('edit');
  });

  const form = (rule, how) => ['', `**Rule:** ${rule}`, '**Why:** user asked.', `**How:** ${how}`];
  const wrapped = (middle) => [
    '',
    'The user said during the review that we',
    middle,
    'and that this holds for every project.',
  ];

  test('a form that each filled in, unless the second only rewords the first', () => {
    const versions = [text(base), text(base, form('never push on Fridays', 'wait until Monday'))];
    expect(verdictOn([...versions, text(base, form('invoices carry a number', 'count up from 100'))])).toMatchObject({
      kind: 'stale-overwrite',
      lost: ['**Rule:** never push on Fridays', '**How:** wait until Monday'],
    });
    expect(verdictOn([...versions, text(base, form('never push late on Fridays', 'wait for Monday'))]).kind).toBe(
      'edit',
    );
    expect(verdictOn([...versions, text(base, form('never push on Fridays', 'ask Ops to do it'))]).kind).toBe('edit');
  });

  test('the two ends of a wrapped sentence, unless its middle is only reworded', () => {
    const lost = 'must never push to production on Fridays';
    const versions = [text(base), text(base, wrapped(lost))];
    expect(verdictOn([...versions, text(base, wrapped('should number all invoices without gaps'))])).toMatchObject({
      kind: 'stale-overwrite',
      lost: [lost],
    });
    expect(verdictOn([...versions, text(base, wrapped('may not push to production on Fridays'))]).kind).toBe('edit');
  });

  test('but a sentence that is kept in its place shows that the writer saw it', () => {
    const [first, second] = [section('Checks', stock, mine), section('Checks', stock, yours)];
    expect(verdictOn([text(base), text(base, first), text(base, second)]).kind).toBe('edit');
  });
});

describe('a line that also stands elsewhere', () => {
  const file = (web, api) => text(section('Web', base, web), section('API', facts('api', 3), api));

  test('is missed in its own section', () => {
    const versions = [file([mine], []), file([mine], [mine])];
    expect(verdictOn([...versions, file([mine], [])])).toMatchObject({ kind: 'rollback', lost: [mine] });
    expect(verdictOn([...versions, file([mine], [yours])])).toMatchObject({ kind: 'stale-overwrite', lost: [mine] });
  });

  test('is not missed where it stood twice, or when it moves', () => {
    expect(verdictOn([file([mine], []), file([mine, mine], []), file([mine], [])]).kind).toBe('edit');
    expect(verdictOn([file([mine], []), file([], [mine]), file([mine], [])]).kind).toBe('edit');
  });
});

describe('a session’s older copy', () => {
  const copy = (content) => [{ doc: doc(content), verdict: 'first', at: -1 }];

  test('is a rollback, though the file never held that text', () => {
    const verdict = verdictOn([text(base, mine), text(base)], { matchesOlderCopy: true });
    expect(verdict).toMatchObject({ kind: 'rollback', rule: 'older-copy', lost: [mine] });
  });

  test('may be the base of a stale write', () => {
    const versions = [text(base, mine), text(base, yours)];
    expect(verdictOn(versions).kind).toBe('edit');
    expect(verdictOn(versions, { olderCopies: copy(text(base)) })).toMatchObject({
      kind: 'stale-overwrite',
      lost: [mine],
    });
  });

  test('brings nothing unwelcome if a session has since written the same', () => {
    const evidence = { matchesOlderCopy: true, matchesNewerCopy: true };
    expect(verdictOn([text(base, mine), text(base), text(base, mine)], evidence).kind).toBe('edit');
  });
});
