import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { STORE_IDS } from '../../../src-shared/domain/stores.ts';
import type { Machine } from '../../system/machine.ts';
import { Layout } from '../layout.ts';
import type { Anchor } from '../layout.ts';
import { projectKey } from '../project-key.ts';
import { Retirement } from '../retirement.ts';
import { configFolder, desktopRoots, otherAgentsFolders, scheduledFolders, SESSIONS_FOLDER } from '../roots.ts';
import { completePlaces } from './complete-places.ts';
import type { FolderPair } from './folder-moves.ts';
import type { Here } from './ground.ts';
import { mapPaths } from './map-paths.ts';
import type { OldFile, OldPlaces } from './old-places.ts';
import { Spelling } from './spelling.ts';

const ACCOUNT = ['0a1b2c3d', '4e5f6a7b'];
const HOMES = { linux: '/home/', darwin: '/Users/', win32: 'C:\\Users\\' } as const;
type System = keyof typeof HOMES;
const SYSTEMS = Object.keys(HOMES) as System[];

/** A computer that exists only as names, so that each system's spelling can be tried here. */
function computer(platform: System, user: string, project = 'café', env: Machine['env'] = {}) {
  const machine: Machine = { platform, home: HOMES[platform] + user, env, now: () => 0 };
  const spelling = new Spelling(platform);
  const join = (...names: string[]): string => spelling.paths.join(...names);
  const config = configFolder(machine);
  const roots = desktopRoots(machine, () => []);
  const cowork = join(roots[0] ?? '', SESSIONS_FOLDER);
  const [scheduled = ''] = scheduledFolders(machine);
  const agents = otherAgentsFolders(machine);
  const folder = join(machine.home, 'code', project);
  const memory = join(config, 'projects', projectKey(folder, platform), 'memory');
  const files: OldFile[] = Object.entries({
    [join(config, 'CLAUDE.md')]: 'user-instructions',
    [join(config, 'skills/ship/run.sh')]: 'skills',
    [join(config, 'agent-memory/reviewer/MEMORY.md')]: 'agent-memory',
    [join(memory, 'MEMORY.md')]: 'auto-memory',
    [join(memory, 'deep/note.md')]: 'auto-memory',
    [join(folder, 'CLAUDE.md')]: 'project-instructions',
    [join(folder, '.claude/agents/reviewer.md')]: 'agents',
    [join(folder, '../CLAUDE.md')]: 'project-instructions',
    [join(cowork, ...ACCOUNT, 'memory/CLAUDE.md')]: 'cowork-instructions',
    [join(scheduled, 'digest/SKILL.md')]: 'scheduled-tasks',
    [join(agents.codex, 'AGENTS.md')]: 'other-agents',
    [join(agents.gemini, 'GEMINI.md')]: 'other-agents',
    [join(agents.opencode, 'AGENTS.md')]: 'other-agents',
  }).map(([path, store]) => ({ path, store }));
  const anchors: Anchor[] = [
    { kind: 'config', path: config },
    { kind: 'cowork', path: cowork },
    { kind: 'scheduled', path: scheduled },
    ...(['codex', 'gemini', 'opencode'] as const).map((kind) => ({ kind, path: agents[kind] })),
  ];
  const present = [folder, join(cowork, ...ACCOUNT), join(machine.home, '.ssh'), join(machine.home, '.cache')];
  const here: Here = {
    machine,
    locations: {
      layout: new Layout(anchors, platform),
      configFolders: [config],
      desktopRoots: roots,
      folders: { all: new Map() },
      memoryFolders: { all: new Map() },
      held: { covers: () => false, problems: [], refuseWhileHolding: () => undefined },
      retirement: new Retirement([], new Map()),
    },
    disk: {
      isFolder: (each) => present.some((deepest) => spelling.below(each, deepest)),
      namesIn: (each) => [...new Set(present.flatMap((deepest) => spelling.below(each, deepest)?.[0] ?? []))],
      realPathOf: (each) => each,
      memoryRootOf: (each) => each,
      remotesOf: () => [],
    },
  };
  return { here, files, spelling, anchors, config, folder, memory, home: machine.home };
}

function moved(files: readonly OldFile[], here: Here, stated: Partial<OldPlaces> = {}, map: FolderPair[] = []) {
  const { destinations } = mapPaths({ places: completePlaces(stated, files), files, map }, here);
  return files.map(({ path }) => destinations.get(path));
}

const arrived = (files: readonly OldFile[]) => files.map((file) => ({ state: 'here', ...file }));

describe.each(SYSTEMS.flatMap((from) => SYSTEMS.map((to) => [from, to] as const)))('from %s to %s', (from, to) => {
  const old = computer(from, 'ann', from === 'darwin' ? 'café'.normalize('NFD') : 'café');
  const fresh = computer(to, 'Ann Lee');

  test('bare paths find their places in every store', () => {
    expect(moved(old.files, fresh.here)).toMatchObject(arrived(fresh.files));
  });

  test('a key alone finds its project', () => {
    const isNote = ({ store }: OldFile): boolean => store === 'auto-memory';
    expect(moved(old.files.filter(isNote), fresh.here)).toMatchObject(arrived(fresh.files.filter(isNote)));
  });

  test('Claude’s folder may be elsewhere on either side', () => {
    const there = computer(from, 'ann', 'shop', { CLAUDE_CONFIG_DIR: `${HOMES[from]}ann/cc` });
    const here = computer(to, 'bo', 'shop', { CLAUDE_CONFIG_DIR: `${HOMES[to]}bo/work/claude` });
    expect(moved(there.files, here.here)).toMatchObject(arrived(here.files));
  });
});

test('a project on another drive waits until it is mapped, in any spelling', () => {
  const fresh = computer('linux', 'bo');
  const files = [
    { path: 'd:\\Work\\Shop\\CLAUDE.md', store: 'project-instructions' },
    { path: 'C:\\Users\\ann\\.claude\\projects\\D--Work-Shop\\memory\\a.md', store: 'auto-memory' },
  ];
  expect(moved(files, fresh.here)).toMatchObject([{ state: 'waiting' }, { state: 'waiting' }]);
  expect(moved(files, fresh.here, {}, [{ from: 'D:/work/shop/', to: fresh.folder }])).toMatchObject([
    { state: 'here', path: `${fresh.folder}/CLAUDE.md` },
    { state: 'here', path: `${fresh.memory}/a.md` },
  ]);
  expect(() => moved(files, fresh.here, {}, [{ from: 'shop', to: fresh.folder }])).toThrow('Cannot map shop');
});

test('mapping a folder does not vouch for the hidden folders in it', () => {
  const { here, home } = computer('linux', 'bo');
  const files = [{ path: '/home/ann/.cache/CLAUDE.md', store: 'project-instructions' }];
  expect(moved(files, here, {}, [{ from: '/home/ann', to: home }])).toMatchObject([{ state: 'waiting' }]);
});

test.each([
  ['win32', ['a:b.md'], 'not possible'],
  ['win32', ['nul.md'], 'not possible'],
  ['win32', ['..\\..\\x.md'], 'not possible'],
  ['win32', ['Api.md', 'api.md'], 'same file'],
  ['darwin', ['é.md', 'é.md'.normalize('NFD')], 'same file'],
] as const)('on %s, the last of %j is left out', (system, names, cause) => {
  const files = names.map((name) => ({ path: `/home/ann/.claude/rules/${name}`, store: 'user-instructions' }));
  expect(moved(files, computer(system, 'bo').here).at(-1)).toEqual({
    state: 'left-out',
    reason: expect.stringContaining(cause),
  });
});

test.each([
  ['/home/ann/.claude/rules/../../.profile.md', 'user-instructions'],
  ['/home/ann/.claude/rules/a\0.md', 'user-instructions'],
  ['.claude/CLAUDE.md', 'user-instructions'],
  ['//server/share/CLAUDE.md', 'project-instructions'],
  ['/CLAUDE.md', 'user-instructions'],
  ['/CLAUDE.md', 'project-instructions'],
  ['/etc/claude-code/CLAUDE.md', 'project-instructions'],
  ['/home/ann/.ssh/CLAUDE.md', 'project-instructions'],
  ['/home/ann/.ssh/notes.md', 'auto-memory'],
  ['/home/ann/.local/share/stillkept/CLAUDE.md', 'project-instructions'],
  ['/home/ann/.bashrc', 'chosen'],
  ['/home/ann/.bashrc', 'auto-memory'],
  ['/home/ann/notes.md', 'imported'],
  ['/home/ann/.claude/settings.json', 'skills'],
  ['/home/ann/.claude/skills/ship/SKILL.md', 'user-instructions'],
  ['/home/ann/.claude/skills/ship/SKILL.md', 'auto-memory'],
  ['/home/ann/code/café/.claude/commands/go.md', 'auto-memory'],
  ['/home/ann/code/café/.claude/rules/.claude/commands/go.md', 'project-instructions'],
  ['/home/ann/code/café/README.md', 'auto-memory'],
  ['/home/ann/code/café/.git/hooks/CLAUDE.md', 'project-instructions'],
])('%j, said to be %s, is left out and disturbs nothing', (path, store) => {
  const fresh = computer('linux', 'bo');
  const files = [{ path, store }, ...computer('linux', 'ann').files];
  expect(moved(files, fresh.here, { home: '/', configFolders: ['/'] })).toMatchObject([
    { state: 'left-out' },
    ...arrived(fresh.files),
  ]);
});

test('no path escapes the stores, whatever a source claims', () => {
  const names = ['..', '', '.ssh', '.git', 'etc', 'code', 'café', '.claude', 'rules', 'skills', 'x', 'a\\..', 'D:'];
  const ends = ['CLAUDE.md', 'MEMORY.md', 'x/SKILL.md', 'settings.json', '.bashrc', 'AGENTS.md', 'a.md:b'];
  let written = 0;
  for (const [from, to] of SYSTEMS.flatMap((a) => SYSTEMS.map((b) => [a, b] as const))) {
    const old = computer(from, 'ann');
    const { here, anchors, spelling, home, folder } = computer(to, 'bo');
    const { sep } = old.spelling.paths;
    const anyFolder = fc
      .tuple(fc.constantFrom('', old.home, old.config, old.folder, old.memory), fc.subarray(names, { maxLength: 2 }))
      .map(([start, rest]) => [start, ...rest].join(sep));
    const file = fc.record({
      path: fc.tuple(anyFolder, fc.constantFrom(...ends)).map((parts) => parts.join(sep)),
      store: fc.constantFrom(...STORE_IDS, 'constructor'),
    });
    const stated = fc.record(
      {
        home: anyFolder,
        configFolders: fc.array(anyFolder, { maxLength: 2 }),
        projects: fc.array(
          fc.record({
            folder: anyFolder,
            remotes: fc.constant<string[]>([]),
            memoryFolders: fc.array(anyFolder, { maxLength: 2 }),
          }),
          { maxLength: 2 },
        ),
      },
      { requiredKeys: [] },
    );
    const projects = [home, spelling.paths.dirname(folder), folder].map((path): Anchor => ({ kind: 'project', path }));
    const allowed = new Layout([...anchors, ...projects], to);
    const property = fc.property(
      fc.uniqueArray(file, { selector: ({ path }) => path, maxLength: 20 }),
      stated,
      (files, places) => {
        const kept = moved(files, here, places).flatMap((each) => (each?.state === 'left-out' ? [] : [each]));
        expect(new Set(kept.map((each) => spelling.idOf(each?.path ?? ''))).size).toBe(kept.length);
        for (const { path = '', store, state } of kept.map((each) => ({ ...each }))) {
          expect(spelling.paths.resolve(path)).toBe(path);
          if (state === 'waiting') continue;
          expect([path, store]).toEqual([path, allowed.placeOf(path)?.store]);
          written++;
        }
      },
    );
    fc.assert(property, { seed: 15, numRuns: 80 });
  }
  expect(written).toBeGreaterThan(50);
});
