/** Random use of the live engine on real folders, against a model: a map of texts, and a list of what each file held. */
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../system/refusal.ts';
import { text } from '../testing/home.ts';
import { facts } from '../testing/prose.ts';
import { newHome, Watching } from '../testing/watching.ts';
import { withEngine } from './one-shot.ts';

/** Set these to explore further than the suite has time for. */
const SEED = Number(process.env.MODEL_SEED ?? 5);
const RUNS = Number(process.env.MODEL_RUNS ?? 3);

class World {
  home = newHome();
  project = this.home.project('shop');
  files = [
    this.home.shared,
    path.join(this.project.folder, 'CLAUDE.md'),
    ...['a.md', 'b.md'].map((name) => path.join(this.project.memory, name)),
  ];
  texts = new Map();
  /** Every settled version: `{ id, file, content, own }`. */
  past = [];
  /** For each operation: `{ id, before, after }`, with the texts by file. */
  operations = [];
  watching;

  textOf(file) {
    return this.texts.get(file) ?? null;
  }

  /** Waits until the changes are stored, and enters them in the model. */
  async settle(changes, from, own = false) {
    for (const [file, content] of changes) {
      if (this.textOf(file) === content) continue;
      this.texts.set(file, content);
      this.past.push({ id: await this.watching.stored(file, content, from), file, content, own });
    }
    expect(this.files.map(onDisk)).toEqual(this.files.map((file) => this.textOf(file)));
  }

  async change(changes, act) {
    const from = this.watching.events.length;
    act();
    await this.settle(changes, from);
  }

  /** Without `expected`, the model takes the named files as the operation left them. */
  async operate(call, expected?) {
    const from = this.watching.events.length;
    const { operation, paths } = await call(this.watching.api);
    const after = new Map(expected ?? paths.map((file) => [file, onDisk(file)]));
    const before = new Map(paths.map((file) => [file, this.textOf(file)]));
    if (operation !== null) this.operations.push({ id: operation, before, after });
    await this.settle(after, from, true);
  }
}

const onDisk = (file) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : null);
const pick = (list, n) => list[n % list.length];
const command = (name, run) => ({ check: () => true, run: (_model, world) => run(world), toString: () => name });

const place = fc.nat(3);
const content = fc
  .tuple(fc.constantFrom('x', 'y'), fc.integer({ min: 1, max: 9 }), fc.constantFrom('\n', '\r\n'))
  .map(([topic, lines, end]) => text(facts(topic, lines)).replaceAll('\n', end));

const write = fc
  .tuple(place, content, fc.constantFrom('write', 'writeAsClaude'))
  .map(([n, bytes, how]) =>
    command(`${how} ${n} ${bytes.length}`, (world) =>
      world.change([[world.files[n], bytes]], () => world.home[how](world.files[n], bytes)),
    ),
  );

const remove = place.map((n) =>
  command(`remove ${n}`, (world) =>
    world.change([[world.files[n], null]], () => fs.rmSync(world.files[n], { force: true })),
  ),
);

const rename = fc.tuple(place, place).map(([a, b]) =>
  command(`rename ${a} ${b}`, async (world) => {
    const [from, to] = [world.files[a], world.files[b]];
    if (from === to || world.textOf(from) === null) return;
    const changes = new Map([[to, world.textOf(from)]]).set(from, null);
    await world.change(changes, () => fs.renameSync(from, to));
  }),
);

const restore = fc.nat().map((n) =>
  command(`restore ${n}`, (world) => {
    const version = pick(
      world.past.filter((each) => each.content !== null),
      n,
    );
    const repair = { kind: 'restore', version: version.id };
    return world.operate((api) => api.repair({ repair }), [[version.file, version.content]]);
  }),
);

const recover = fc.nat().map((n) =>
  command(`recover ${n}`, async (world) => {
    const incident = pick(await world.watching.api.incidents({}), n);
    if (!incident?.files.length) return;
    await world.operate((api) => api.repair({ repair: { kind: 'recover', incident: incident.id } }));
    const { path: file, lostLines } = incident.files[0];
    for (const line of lostLines) expect(world.textOf(file)).toContain(line);
  }),
);

const undo = fc.nat(2).map((n) =>
  command(`undo ${n}`, async (world) => {
    const operation = pick(world.operations.toReversed(), n);
    if (!operation) return;
    const { id, before, after } = operation;
    const call = (api) => api.undo({ operation: id });
    const isSafe = [...before].every(([file, old]) => [old, after.get(file)].includes(world.textOf(file)));
    if (isSafe) return world.operate(call, before);
    await expect(call(world.watching.api)).rejects.toThrow(Refusal);
    await world.settle([], 0);
  }),
);

/** A command in between judges what was waiting, so that there are incidents to recover. */
const restart = fc.option(fc.tuple(place, content)).map((meanwhile) =>
  command(`restart ${meanwhile?.[0]} ${meanwhile?.[1].length}`, async (world) => {
    await world.watching.live.stop();
    await withEngine(world.home.machine(), () => undefined);
    const changes = meanwhile ? [[world.files[meanwhile[0]], meanwhile[1]]] : [];
    for (const [file, bytes] of changes) world.home.write(file, bytes);
    world.watching = await Watching.start(world.home);
    await world.settle(changes, 0);
  }),
);

async function play(commands) {
  const world = new World();
  const first = world.files.map((file) => [file, text(facts('x', 6))]);
  for (const [file, bytes] of first) world.home.write(file, bytes);
  world.watching = await Watching.start(world.home);
  await world.settle(first, 0);
  await fc.asyncModelRun(() => ({ model: {}, real: world }), commands);
  await world.watching.live.stop();

  await withEngine(world.home.machine(), ({ history }) => {
    const kept = history.versions.page(null).map(({ id, path: file, sha256, verdict }) => {
      const bytes = history.blobs.get(sha256);
      return { id, file, content: bytes && Buffer.from(bytes).toString(), own: verdict === 'own' };
    });
    expect(kept).toEqual(world.past.toSorted((a, b) => b.id - a.id));
    expect(kept.filter(({ id, own }) => own && history.incidents.causedBy(id))).toEqual([]);
  });
  expect(fs.readdirSync(world.home.path, { recursive: true }).filter((name) => name.endsWith('.tmp'))).toEqual([]);
}

test('every settled version is kept byte for byte, and no own write alerts', { timeout: RUNS * 30_000 }, () => {
  const step = fc.oneof(write, write, remove, rename, restore, restore, recover, recover, undo, undo, restart);
  const commands = fc.array(step, { minLength: 20, maxLength: 20 });
  return fc.assert(fc.asyncProperty(commands, play), { seed: SEED, numRuns: RUNS, endOnFailure: true });
});
