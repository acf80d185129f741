import { expect, test } from 'vitest';
import { merge } from './merge.ts';

/** Lines are parted by “ / ”, and an empty one is “_”. */
const linesOf = (text) => (text ? text.split(' / ').map((line) => (line === '_' ? '' : line)) : []);

function expectMerge(base, earlier, later, wanted, doubts = 0) {
  const merged = merge({ base: linesOf(base), earlier: linesOf(earlier), later: linesOf(later) });
  expect(merged.lines).toEqual(linesOf(wanted));
  expect(merged.doubts).toHaveLength(doubts);
}

test('two new sections stay whole, though their code starts alike', () => {
  const [one, two] = ['## Up / ```sh / cd web / up / ```', '## Down / ```sh / cd web / down / ```'];
  expectMerge('# T', `# T / _ / ${one}`, `# T / _ / ${two}`, `# T / _ / ${one} / _ / ${two}`);
});

test('a new item stays in its list, above the other side’s new section', () => {
  expectMerge('# A / - a', '# A / - a / _ / # B / - b', '# A / - a / - c', '# A / - a / - c / _ / # B / - b');
});

test('a new child stays with its parent', () => {
  expectMerge('- a', '- a / - b', '- a /   - child', '- a /   - child / - b');
});

test('two sections with one heading become one, but a label stays in both', () => {
  expectMerge('x', 'x / ## N / - a', 'x / ## N / - b', 'x / ## N / - a / - b');
  expectMerge('x', 'x / ## A / Why: / a', 'x / ## B / Why: / b', 'x / ## A / Why: / a / ## B / Why: / b');
});

test('steps that both sides added are numbered anew', () => {
  expectMerge('1. a / 2. b', '1. new / 2. a / 3. b', '1. a / 2. b / 3. end', '1. new / 2. a / 3. b / 4. end');
  expectMerge('1. a', '1. a / 2. b', '1. a / 2. c', '1. a / 2. b / 3. c');
  expectMerge('1. a / 1. b', '1. a / 1. b / 1. c', '1. a / 1. b / 1. d', '1. a / 1. b / 1. c / 1. d');
});

test('rows go into their table, and two new tables stay apart', () => {
  const table = '| n | / |---| / | a |';
  expectMerge(table, `${table} / | b |`, `${table} / | c |`, `${table} / | b | / | c |`);
  const other = '| n | / |---| / | z |';
  expectMerge('# T', `# T / ${table}`, `# T / ${other}`, `# T / ${table} / _ / ${other}`);
});

test('keys that both added to a JSON block leave it valid', () => {
  const block = (keys) => `\`\`\`json / { / ${keys} / } / \`\`\``;
  expectMerge(
    block('"a": 1'),
    block('"a": 1, / "b": 2'),
    block('"a": 1, / "c": 3'),
    block('"a": 1, / "b": 2, / "c": 3'),
  );
});

test('a reverted line is replaced, even beside a new one', () => {
  expectMerge('- a / - old', '- a / - new', '- a / - old / - later', '- a / - new / - later');
});

test('a line or a code block that both changed stands twice, and is a doubt', () => {
  expectMerge('- use port 80', '- use port 81', '- use port 82', '- use port 81 / - use port 82', 1);
  const block = (line) => `\`\`\` / ${line} / \`\`\``;
  expectMerge(block('a'), block('b'), block('c'), `${block('b')} / _ / ${block('c')}`, 1);
});

test('a line added to a removed section keeps its heading, and one added to a removed fence keeps the fence', () => {
  expectMerge('# A / - a / # B / - b', '# A / - a', '# A / - a / # B / - b / - c', '# A / - a / # B / - c');
  expectMerge('x / ``` / a / ```', 'x', 'x / ``` / a / b / ```', 'x / ``` / a / b / ```', 1);
});

test('a line follows its section to where the other side moved it', () => {
  const [a, b, c] = ['# A / - a', '# B / - b', '# C / - c'];
  expectMerge(`${a} / ${b} / ${c}`, `${a} / - new / ${b} / ${c}`, `${b} / ${c} / ${a}`, `${b} / ${c} / ${a} / - new`);
});

test('lines that are back already are not doubled', () => {
  expectMerge('# T', '# T / _ / - a / - b / - c', '# T / _ / - b / - z', '# T / _ / - a / - b / - c / - z');
});

test('frontmatter keeps one of each field, and its newest stamps', () => {
  const note = (about, stamp, body) => `--- / description: ${about} / metadata: /   modified: ${stamp} / --- / ${body}`;
  expectMerge(note('old', 1, '- a'), note('new', 2, '- a / - b'), note('old', 3, '- a'), note('new', 3, '- a / - b'));
  expectMerge(note('old', 1, '- a'), note('new', 2, '- a'), note('other', 3, '- a'), note('other', 3, '- a'), 1);
});

test('with no base, a title stays on top', () => {
  expectMerge('', '# T / - a', '- new', '# T / - a / - new');
});

test('with no base and no title, sections with one heading become one', () => {
  expectMerge('', '## Work / - a', '## Work / - b', '## Work / - a / - b');
});

test('two callouts or folds that open alike each keep their opening', () => {
  for (const block of [(word) => `> [!NOTE] / > ${word}`, (word) => `<details> / _ / ${word} / _ / </details>`]) {
    const [one, two] = ['one', 'two'].map(block);
    expectMerge('x', `x / _ / ${one}`, `x / _ / ${two}`, `x / _ / ${one} / _ / ${two}`);
  }
});

test('a heading that both sides added stands once, wherever they put it, unless its parents differ', () => {
  const earlier = '# T / ## A / - a / ## B / - b';
  expectMerge('', earlier, '## A / - c', '# T / ## A / - a / - c / ## B / - b');
  expectMerge('', earlier, '# T / ## B / - d / ## A / - c', '# T / ## A / - a / - c / ## B / - b / - d');
  expectMerge('x', 'x / # A / ## N / a', 'x / # B / ## N / b', 'x / # A / ## N / a / # B / ## N / b');
});

test('a heading keeps the blank line below it when its first lines go', () => {
  expectMerge('x / _ / # A / _ / - a', 'x', 'x / _ / # A / _ / - a / - b', 'x / _ / # A / _ / - b');
});

test('two parts that each start with a rule keep their rules', () => {
  const [one, two] = ['--- / _ / ## A / a', '--- / _ / ## B / b'];
  expectMerge('x', `x / _ / ${one}`, `x / _ / ${two}`, `x / _ / ${one} / _ / ${two}`);
});
