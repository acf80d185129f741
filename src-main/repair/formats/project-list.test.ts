import { expect, test } from 'vitest';
import { Refusal } from '../../system/refusal.ts';
import { projectList } from './project-list.ts';

/** The list, its array and a project are three levels. */
const list = (depth, instructions) =>
  `{"spaces":[{"id":"a","instructions":"${instructions}","extra":${'['.repeat(depth - 3)}${']'.repeat(depth - 3)}}]}`;
const sides = (depth) => ({ base: list(depth, ''), earlier: list(depth, 'Be brief.'), later: list(depth, 'Be kind.') });

test('a list that is nested 100 deep is merged', () => {
  expect(projectList.merge(sides(100)).text).toBe(list(100, 'Be brief.\\n\\nBe kind.'));
});

test.each([101, 50_000])('one that is nested %i deep is refused, with the cause', (depth) => {
  const { earlier, later } = sides(depth);
  for (const repair of [
    () => projectList.merge(sides(depth)),
    () => projectList.withLines(later, earlier, () => true),
    () => projectList.withoutLines(later, () => true),
  ]) {
    expect(repair).toThrow(Refusal);
    expect(repair).toThrow('nested more than 100 deep');
  }
});
