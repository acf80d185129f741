import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withAdditions } from '../../../src-shared/merge/add-only.ts';
import { covers } from '../../../src-shared/text/align.ts';
import { allBlocks, blocksOf } from '../../../src-shared/text/blocks.ts';
import { lineKey } from '../../../src-shared/text/lines.ts';
import { threeTexts } from '../../testing/markdown.ts';
import { withAdditionsFrom } from './additions.ts';

test('no line here is lost, what is new there comes once, and a second run adds nothing', () => {
  const property = fc.property(threeTexts, fc.boolean(), ({ base, earlier: there, later: here }, knowsBase) => {
    const unwanted = new Set(knowsBase ? base.map(lineKey) : []);
    const lines = withAdditions(here, there, unwanted);
    expect(covers(lines, here)).toBe(true);
    for (const line of there.filter((each) => each.includes('earlier') && !each.startsWith('#'))) {
      expect(lines.filter((each) => each === line)).toHaveLength(1);
    }
    expect(allBlocks(blocksOf(lines)).some(({ isOpen }) => isOpen)).toBe(false);
    const headings = lines.filter((line) => line.startsWith('#'));
    expect(new Set(headings).size).toBe(headings.length);
    expect(withAdditions(lines, there, unwanted)).toEqual(lines);
  });
  fc.assert(property, { seed: 15, numRuns: 200 });
});

test('the file here keeps its encoding and its line ends', () => {
  const utf16 = (text: string): Buffer => Buffer.from(`\uFEFF${text}`, 'utf16le');
  const file = { store: 'user-instructions', path: 'CLAUDE.md' } as const;
  const bytes = withAdditionsFrom(file, utf16('- é\r\n- b'), Buffer.from('- é\n- 日本\n'), new Set());
  expect(Buffer.from(bytes)).toEqual(utf16('- é\r\n- b\r\n- 日本\r\n'));
});
