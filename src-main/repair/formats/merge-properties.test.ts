import { spawnSync } from 'node:child_process';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { merge } from '../../../src-shared/merge/merge.ts';
import { withChosenLines, withoutChosenLines } from '../../../src-shared/merge/pick.ts';
import { cleanMerge } from '../../../src-shared/merge/stretches.ts';
import { allBlocks, blockOfEachLine, blocksOf } from '../../../src-shared/text/blocks.ts';
import { splitLines } from '../../../src-shared/text/lines.ts';
import { text } from '../../testing/home.ts';
import { needs } from '../../testing/lacks.ts';
import { threeTexts } from '../../testing/markdown.ts';
import { newHome } from '../../testing/watching.ts';

const RUNS = { seed: 9, numRuns: Number(process.env.MERGE_RUNS ?? 500) };
const unnumbered = (line) => line.replace(/^\d+\. /, '');
const writtenBy = (writer, lines) => lines.filter((line) => line.includes(writer)).map(unnumbered);

function expectWellFormed(lines) {
  expect(allBlocks(blocksOf(lines)).filter((block) => block.isOpen)).toEqual([]);
  const kinds = blockOfEachLine(lines).map((block) => block?.kind);
  for (const [i, line] of lines.entries()) {
    expect(kinds[i] === 'fence', line).toBe(/^(?:\$|```)/.test(line));
    expect(kinds[i] === 'table', line).toBe(line.startsWith('|'));
    expect(kinds[i] === 'heading', line).toBe(line.startsWith('#'));
  }
}

test('where git merges cleanly, the answer is git’s', () => {
  needs('git');
  const home = newHome();
  let clean = 0;
  fc.assert(
    fc.property(threeTexts, (texts) => {
      const files = ['earlier', 'base', 'later'].map((side) => path.join(home.root, side));
      for (const file of files) home.write(file, text(texts[path.basename(file)]));
      const git = spawnSync('git', ['merge-file', '-p', ...files], { encoding: 'utf8' });
      if (git.status !== 0) return;
      clean++;
      expect(merge(texts).lines).toEqual(splitLines(git.stdout));
    }),
    RUNS,
  );
  expect(clean).toBeGreaterThan(RUNS.numRuns / 4);
});

test('where both wrote at one place, all that each wrote is there once, in order, in sound blocks', () => {
  fc.assert(
    fc.property(threeTexts, (texts) => {
      if (cleanMerge(texts)) return;
      const { lines } = merge(texts);
      expect(writtenBy('earlier', lines)).toEqual(writtenBy('earlier', texts.earlier));
      expect(writtenBy('later', lines)).toEqual(writtenBy('later', texts.later));
      const untouched = texts.base.filter(
        (line) => line.includes('base') && texts.earlier.includes(line) && texts.later.includes(line),
      );
      expect(lines.map(unnumbered)).toEqual(expect.arrayContaining(untouched.map(unnumbered)));
      expectWellFormed(lines);
    }),
    RUNS,
  );
});

test('a section that one side added holds nothing of the other’s', () => {
  fc.assert(
    fc.property(threeTexts, (texts) => {
      // Removing a block, and adding a section with one of its lines just there, also reads as adding a heading.
      const removed = (side) => texts.base.some((line) => !side.some((each) => each.startsWith(line)));
      const isAmbiguous = (writer) =>
        removed(texts[writer]) && texts[writer].some((line) => line.includes(`# ${writer}`));
      if (cleanMerge(texts) || ['earlier', 'later'].some(isAmbiguous)) return;
      const sections = text(merge(texts).lines).split(/^(?=## )/m);
      expect(sections.filter((section) => section.startsWith('## earlier') && section.includes('later'))).toEqual([]);
      expect(sections.filter((section) => section.startsWith('## later') && section.includes('earlier'))).toEqual([]);
    }),
    RUNS,
  );
});

test('any choice of lines comes back in sound blocks, and takes nothing away', () => {
  fc.assert(
    fc.property(threeTexts, fc.nat(), ({ earlier, later }, pattern) => {
      const isChosen = (place) => earlier[place].includes('earlier') && (pattern >> (place % 30)) % 2 === 1;
      const lines = withChosenLines(later, earlier, isChosen);
      const chosen = earlier.filter((_, place) => isChosen(place));
      expect(writtenBy('earlier', lines)).toEqual(chosen.map(unnumbered));
      expect(writtenBy('later', lines)).toEqual(writtenBy('later', later));
      expect(lines.map(unnumbered)).toEqual(expect.arrayContaining(later.map(unnumbered)));
      expectWellFormed(lines);
      expectWellFormed(withoutChosenLines(earlier, isChosen));
    }),
    RUNS,
  );
});
