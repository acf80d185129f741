import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withEngine } from '../../engine/one-shot.ts';
import { text } from '../../testing/home.ts';
import { newHome, scan } from '../../testing/watching.ts';
import { planRestore } from '../planners/restore.ts';
import { planUndo } from '../planners/undo.ts';
import { inspectTarget } from '../target.ts';
import { apply } from './apply.ts';

const restore = (home, version, token?) =>
  withEngine(home.machine(), (_, { api }) => api.repair({ repair: { kind: 'restore', version }, token }));

/** A project whose CLAUDE.md has had these texts; version n is the nth. */
async function withVersions(...texts) {
  const home = newHome();
  const project = home.project('shop');
  const file = path.join(project.folder, 'CLAUDE.md');
  for (const content of texts) {
    home.write(file, content);
    await scan(home);
  }
  return { home, project, file };
}

test('for any bytes and mode: a write is exact, newer than what it replaces, and undone exactly', async () => {
  const { home, project, file } = await withVersions('first');
  await withEngine(home.machine(), (engine) => {
    const mode = fc.constantFrom(0o600, 0o640, 0o664, 0o755);
    fc.assert(
      fc.property(
        fc.uint8Array(),
        fc.uint8Array({ minLength: 1 }),
        mode,
        fc.boolean(),
        (before, after, bits, ahead) => {
          fc.pre(Buffer.compare(before, after) !== 0);
          fs.writeFileSync(file, before);
          fs.chmodSync(file, bits);
          if (ahead) fs.utimesSync(file, new Date(), new Date(Date.now() + 60_000));
          const old = fs.statSync(file);
          const { operation } = apply(engine, {
            kind: 'restore',
            writes: [{ target: inspectTarget(engine, file), bytes: after }],
          });
          expect([...fs.readFileSync(file)]).toEqual([...after]);
          expect(fs.statSync(file).mode).toBe(old.mode);
          expect(fs.statSync(file).mtimeMs).toBeGreaterThan(old.mtimeMs);
          apply(engine, planUndo(engine, operation));
          expect([...fs.readFileSync(file)]).toEqual([...before]);
          expect(fs.readdirSync(project.folder)).toEqual(['CLAUDE.md']);
        },
      ),
      { seed: 3, numRuns: 40 },
    );
  });
});

test('whichever file of many changes after planning, that change stays and nothing else is left written', async () => {
  const { home, project } = await withVersions('first');
  const files = ['a', 'b', 'c', 'd'].map((name) => path.join(project.memory, `${name}.md`));
  await withEngine(home.machine(), (engine) => {
    for (const intruded of files) {
      for (const file of files) home.write(file, 'before');
      const writes = files.map((file) => ({ target: inspectTarget(engine, file), bytes: Buffer.from('after') }));
      home.write(intruded, 'intruder');
      expect(() => apply(engine, { kind: 'restore', writes })).toThrow(
        /changed while it was being written. Nothing was changed/,
      );
      expect(files.map((file) => home.read(file))).toEqual(
        files.map((file) => (file === intruded ? 'intruder' : 'before')),
      );
      expect(fs.readdirSync(project.memory)).toHaveLength(files.length);
    }
  });
});

test('a preview asks first only if later text would be discarded, and goes stale when the file changes', async () => {
  const { home, file } = await withVersions(text('- a', '- b'), text('- a'));
  const preview = () =>
    withEngine(home.machine(), (_, { api }) => api.preview({ repair: { kind: 'restore', version: 1 } }));
  const early = await preview();
  expect(early.askFirst).toBe(false);
  home.write(file, text('- a', '- written later'));
  expect(await preview()).toMatchObject({ askFirst: true, files: [{ discards: ['- written later'] }] });
  await expect(restore(home, 1, early.token)).rejects.toThrow(/changed after the preview/);
});

test('undo keeps later text', async () => {
  const { home, file } = await withVersions(text('- a'), text('- b', '- a'));
  const { operation } = await restore(home, 1);
  home.write(file, text('- a', '- later'));
  await withEngine(home.machine(), (_, { api }) => api.undo({ operation }));
  expect(home.read(file)).toBe(text('- b', '- a', '- later'));
});

test('text that was never seen is stored before it is replaced', async () => {
  const { home, file } = await withVersions('one');
  await withEngine(home.machine(), (engine) => {
    home.write(file, 'unseen');
    apply(engine, planRestore(engine, 1));
  });
  const kept = await withEngine(home.machine(), ({ history }) =>
    history.versions.page(null).map((version) => String(history.blobs.get(version.sha256))),
  );
  expect(kept).toEqual(['one', 'unseen', 'one']);
});

test.each([
  ['a read-only file', /read-only/, ({ file }) => fs.chmodSync(file, 0o444)],
  ['a file too large to keep first', /larger than 16 MiB/, ({ file }) => fs.truncateSync(file, 2 ** 25)],
  ['a dangling link', /leads nowhere/, ({ file }) => (fs.rmSync(file), fs.symlinkSync(`${file}.gone`, file))],
  ['a project that is gone', /is gone/, ({ project }) => fs.rmSync(project.folder, { recursive: true })],
])('%s is refused', async (_name, cause, spoil) => {
  const scene = await withVersions('one', 'two');
  spoil(scene);
  await expect(restore(scene.home, 1)).rejects.toThrow(cause);
});
