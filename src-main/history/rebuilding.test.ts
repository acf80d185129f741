import { expect, onTestFinished, test } from 'vitest';
import { newHome } from '../testing/watching.ts';
import { History } from './history.ts';
import { record } from './record.ts';

const MINUTE = 60_000;

function open() {
  const history = new History(newHome().root);
  onTestFinished(() => history.close());
  let files = 0;
  const fileHolding = (text, name = 'note.md') => {
    const path = `/memory/${files++}/${name}`;
    const at = 1000 * MINUTE;
    const times = { seenAt: at, changedAt: at, modifiedAt: at };
    const capture = { path, realPath: path, bytes: Buffer.from(text), signature: '', mode: null, byClaude: false };
    record(history, { ...capture, ...times }, 'auto-memory', () => ({ name, project: null }));
    const file = history.files.at(path);
    return {
      add: (minute, content, fidelity = 'exact', session = null) => {
        const author = session && { session, title: null, certainty: 'known' };
        return history.rebuilding.add(file, { at: minute * MINUTE, bytes: Buffer.from(content), fidelity, author });
      },
      log: () =>
        history.versions
          .ofFile(file.id)
          .reverse()
          .map((each) => [String(history.blobs.get(each.sha256)), each.author?.session ?? null, each.exact]),
    };
  };
  return { history, fileHolding };
}

test('the past is the same in whatever order it is read, and however often', () => {
  const { history, fileHolding } = open();
  let seed = 7;
  const below = (limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
  history.transaction(() => {
    for (let round = 0; round < 20; round++) {
      const truth = [];
      const sightings = [];
      for (let minute = 1; minute < 12; minute++) {
        const text = `- ${'ABC'[below(3)]}\n`;
        const session = text !== truth.at(-1)?.[0] && below(3) > 0 ? `session ${minute}` : null;
        if (text !== truth.at(-1)?.[0]) truth.push([text, session, true]);
        sightings.push([minute, text, 'exact', session], [minute + 0.5, text.trim(), 'loaded']);
      }
      const file = fileHolding(truth.at(-1)[0]);
      const shuffled = [...sightings, ...sightings].map((each) => [below(1000), each]).sort((a, b) => a[0] - b[0]);
      for (const [, sighting] of shuffled) file.add(...sighting);
      expect(file.log()).toEqual(truth);
    }
  });
});

test('what is less than exact adds nothing beside the bytes that it stands for, and gives way to them', () => {
  const { history, fileHolding } = open();
  const lines = Array.from({ length: 230 }, (_, i) => `- entry ${i}`);
  const whole = `\uFEFF---\r\na: b\r\n---\r\n<!-- aside -->\r\n\r\n${lines.join('\r\n')}\r\n`;
  const index = fileHolding('- now\n', 'MEMORY.md');
  index.add(1, lines.slice(0, 200).join('\n'), 'loaded');
  index.add(2, whole.slice(1).replaceAll('\r', ''), 'text');
  history.search.catchUp();
  index.add(3, whole);
  expect(index.log().map(([text, , exact]) => [text, exact])).toEqual([
    [whole, true],
    ['- now\n', true],
  ]);
  history.search.catchUp();
  expect(history.search.find('a: b')).toMatchObject([{ current: false }]);
  expect(history.search.find('- now')).toMatchObject([{ current: true }]);
});
