import fc from 'fast-check';
import { expect, test } from 'vitest';
import { docOfTree, parseTree, printTree } from '../../../src-shared/text/json-tree.ts';
import { json, mendedJson } from './json.ts';

const RUNS = { seed: 12, numRuns: 200 };
const name = fc.constantFrom('a', 'b', '7', '__proto__', 'constructor', 'é"\\', '{[');
const settings = fc
  .array(fc.tuple(name, fc.jsonValue({ maxDepth: 3 })), { minLength: 1 })
  .map((entries) => JSON.stringify(Object.fromEntries(entries), null, 2));

test('JSON is written back as it was read, and its lines are those of the file', () => {
  const check = (text) => {
    expect(printTree(parseTree(text), '  ')).toBe(text);
    expect(docOfTree(parseTree(text)).all.map((line) => line.text)).toEqual(text.split('\n'));
  };
  fc.assert(fc.property(settings, check), RUNS);
});

test('a merge is valid, and keeps each value that only the later side changed', () => {
  const check = (base, earlier, later) => {
    const merged = JSON.parse(json.merge({ base, earlier, later }).text);
    const [old, one, other] = [base, earlier, later].map((text) => new Map(Object.entries(JSON.parse(text))));
    for (const [key, value] of other) {
      if (JSON.stringify(old.get(key)) === JSON.stringify(one.get(key))) expect(merged[key]).toEqual(value);
    }
  };
  fc.assert(fc.property(settings, settings, settings, check), RUNS);
});

test('mending brings back every name, and takes none away', () => {
  const check = (earlier) => {
    const mended = JSON.parse(mendedJson(earlier, '{"new":"a value of its own"}'));
    expect(new Map(Object.entries(mended))).toEqual(
      new Map([...Object.entries(JSON.parse(earlier)), ['new', 'a value of its own']]),
    );
  };
  fc.assert(fc.property(settings, check), RUNS);
});
