import { expect, test } from 'vitest';
import { docFrom, toLine } from './lines.ts';
import { placesBack } from './repeats.ts';

const doc = (...lines) => docFrom(lines.map(toLine));

test('a line that still stood elsewhere is back only once it stands more often', () => {
  const lost = ['## API', 'npm test'].map(toLine);
  const afterLoss = doc('## Web', 'npm test');
  expect(placesBack(lost, afterLoss, doc('## Web', 'npm test', '## API'))).toEqual([0]);
  expect(placesBack(lost, afterLoss, doc('## Web', 'npm test', '## API', 'npm test'))).toEqual([0, 1]);
});

test('a key in JSON is back with or without its comma', () => {
  expect(placesBack([toLine('"b": 2')], doc('"c": 3'), doc('"b": 2,', '"c": 3'))).toEqual([0]);
});
