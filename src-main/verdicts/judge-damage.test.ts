import { describe, expect, test } from 'vitest';
import { text } from '../testing/home.ts';
import { facts } from '../testing/prose.ts';
import { base, mine, verdictOn, yours } from '../testing/verdicts.ts';

describe('small damage', () => {
  const whole = text(base);
  const ending = { hadLineEnd: true, hasLineEnd: false, isSameSize: false };

  test.each([5, 60])('a tail of %i characters is cut off', (length) => {
    expect(verdictOn([whole, whole.slice(0, -length)], { ending })).toMatchObject({ kind: 'wiped', rule: 'cut-off' });
  });

  test('shortening the last line by hand is no cut', () => {
    const shorter = whole.slice(0, -8);
    expect(verdictOn([whole, `${shorter}\n`], { ending: { ...ending, hasLineEnd: true } }).kind).toBe('edit');
    expect(verdictOn([whole.trim(), shorter], { ending: { ...ending, hadLineEnd: false } }).kind).toBe('edit');
  });

  test.each([
    ['mojibake', Buffer.from('- GrÃ¼ezi in ZÃ¼rich\n')],
    ['question marks', Buffer.from('- Gr?ezi in Z?rich\n')],
    ['the bytes of another code page', Buffer.from('2d20c4e00a', 'hex'), '- Да'],
  ])('the wrong code page: %s', (_name, mangled, line = '- Grüezi in Zürich') => {
    const versions = [text(base, line), Buffer.concat([Buffer.from(whole), mangled])];
    expect(verdictOn(versions)).toMatchObject({ kind: 'wiped', rule: 'wrong-code-page', lost: [line] });
    expect(verdictOn([...versions, versions[0]]).kind).toBe('edit');
  });

  test('a note loses its name', () => {
    const note = (name) => text('---', `name: ${name}`, 'description: How to ship', '---', base);
    expect(verdictOn([note('deploy'), note('""')])).toMatchObject({ rule: 'frontmatter-lost', lost: ['name: deploy'] });
  });

  test('one project’s instructions are emptied', () => {
    const list = (instructions) =>
      JSON.stringify({
        spaces: [
          { id: 'a', instructions, folders: [{ path: '/tax' }] },
          { id: 'b', instructions: yours },
        ],
      });
    expect(verdictOn([list(mine), list('')], {}, 'cowork-projects')).toMatchObject({
      rule: 'project-emptied',
      lost: [mine],
    });
    expect(verdictOn([list(mine), list('Be brief.')], {}, 'cowork-projects').kind).toBe('edit');
  });
});

describe('a tool’s own block', () => {
  const file = ([open, close], turn, ...own) => text(base, own, '', open, facts(`turn ${turn}`, 40), close);

  test.each([
    ['<recent-activity>', '</recent-activity>'],
    ['<!-- BEGIN TRACKER v2 -->', '<!-- END TRACKER -->'],
    ['<!-- indexer:start -->', '<!-- indexer:end -->'],
    ['<!-- generated -->', '<!-- /generated -->'],
  ])('turns over quietly in %s, while a loss beside it counts', (...markers) => {
    expect(verdictOn([file(markers, 1), file(markers, 2)]).kind).toBe('edit');
    expect(verdictOn([file(markers, 1), file(markers, 2), file(markers, 1)]).kind).toBe('edit');
    const versions = [file(markers, 1), file(markers, 2, mine), file(markers, 3)];
    expect(verdictOn(versions)).toMatchObject({ kind: 'rollback', lost: [mine] });
  });

  test.each([
    ['<rules>', '</rules>'],
    ['<!-- MANUAL ADDITIONS START -->', '<!-- MANUAL ADDITIONS END -->'],
  ])('%s holds the user’s own text', (...markers) => {
    expect(verdictOn([file(markers, 1), file(markers, 2)]).kind).not.toBe('edit');
  });
});
