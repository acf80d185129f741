import { describe, expect, test } from 'vitest';
import type { TimelineEntry } from '../../src-shared/api/views.ts';
import type { VersionVerdict } from '../../src-shared/domain/model.ts';
import { withFreshHead, withFreshOperations } from './pages.ts';
import { describeRun, toRows, type Change } from './rows.ts';

const NOON = new Date(2026, 2, 3, 12).getTime();
const time = (seconds: number) => new Date(NOON + seconds * 1000).toISOString();

function change(id: number, { project = 1, second = id, verdict = 'edit' as VersionVerdict } = {}): Change {
  const path = `/memory/${id}.md`;
  return {
    type: 'version',
    operation: null,
    version: {
      id,
      fileId: id,
      path,
      sha256: 'a',
      at: time(second),
      author: null,
      verdict,
      added: 1,
      removed: 0,
      gist: '',
      operation: null,
    },
    file: {
      id,
      path,
      store: 'auto-memory',
      name: `${id}.md`,
      project: { id: project, name: 'shop' },
      latest: id,
      sha256: 'a',
    },
    incident: verdict === 'rollback' ? { id, kind: verdict, level: 'alert' } : null,
  };
}

const written = (id: number, operation: number): Change => ({
  ...change(id, { project: id }),
  operation: { id: operation, undone: false },
});

const shape = (entries: TimelineEntry[], unfolded: string[] = [], selected: number | null = null) =>
  toRows(entries, new Set(unfolded), selected).map((row) => (row.type === 'change' ? row.key : row.type));

describe('rows', () => {
  test('changes in one project within moments fold into one row', () => {
    expect(shape([change(3), change(2), change(1)])).toEqual(['day', 'run']);
    expect(describeRun([change(3), change(2), change(1)])).toEqual({ title: 'shop · 3 notes', note: '3 changes' });
  });

  test('what came from another computer is not folded with what happened here', () => {
    const imported: Change = { ...change(1), version: { ...change(1).version, source: 'import' } };
    expect(shape([change(4), change(3), change(2), imported])).toEqual(['day', 'run', 1]);
  });

  test('a skill’s files are not called notes or memory', () => {
    const skill: Change = { ...change(1), file: { ...change(1).file, store: 'skills' } };
    expect(describeRun([change(2), skill]).title).toBe('shop · 2 files');
    expect(describeRun([change(2, { project: 2 }), skill]).title).toBe('2 files');
  });

  test('another project, a pause or a gap ends a run', () => {
    const gap = { type: 'gap', from: time(1), to: time(2) } as const;
    expect(shape([change(3), change(2, { project: 2 }), change(1)])).toEqual(['day', 3, 2, 1]);
    expect(shape([change(3, { second: 600 }), change(2), change(1)])).toEqual(['day', 3, 2, 1]);
    expect(shape([change(3), change(2), gap, change(1)])).toEqual(['day', 3, 2, 'gap', 1]);
  });

  test('first-seen versions fold across projects', () => {
    expect(shape([3, 2, 1].map((id) => change(id, { project: id, verdict: 'first' })))).toEqual(['day', 'run']);
  });

  test('a loss is never folded in with ordinary changes', () => {
    expect(shape([change(4, { verdict: 'rollback' }), change(3), change(2), change(1)])).toEqual(['day', 4, 'run']);
  });

  test('a run is open while it holds the selection, and stays open as it grows', () => {
    expect(shape([change(3), change(2), change(1)], [], 2)).toEqual(['day', 'run', 3, 2, 1]);
    expect(shape([change(4), change(3), change(2), change(1)], ['run-3'])).toEqual(['day', 'run', 4, 3, 2, 1]);
  });

  test('an operation is one row, across projects, and never part of another', () => {
    expect(shape([written(5, 2), written(4, 1), written(3, 1), change(2), change(1)])).toEqual(['day', 5, 'run', 2, 1]);
  });

  test('each day has a heading', () => {
    expect(shape([change(2), change(1, { second: -86_400 })])).toEqual(['day', 2, 'day', 1]);
  });
});

describe('pages', () => {
  const page = (ids: number[], next: number | null) => ({ entries: ids.map((id) => change(id)), next });

  test('a fresh first page keeps the older ones', () => {
    expect(withFreshHead(page([5, 4, 3, 2], 2), page([6, 5], 5))).toEqual(page([6, 5, 4, 3, 2], 2));
  });

  test('an operation on an older page is marked once it is undone', () => {
    const { entries } = withFreshOperations({ entries: [written(2, 2), written(1, 1)], next: null }, [
      { id: 1, undone: true },
    ]);
    expect(entries.map(({ operation }) => operation.undone)).toEqual([false, true]);
  });

  test('a first page that does not reach what is loaded replaces it, so that no change is skipped', () => {
    expect(withFreshHead(page([3, 2], 2), page([9, 8], 8))).toEqual(page([9, 8], 8));
  });
});
