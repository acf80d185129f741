/** What a Claude Code session loads when it starts in a folder. See docs/what-loads.md. */
import path from 'node:path';
import type { AgentIndex, Loading } from '../../../src-shared/domain/loading.ts';
import { ancestorsOf, isFolder, isWithin, namesIn, readRegular, realPathOf, statOrNull } from '../../system/files.ts';
import type { Machine } from '../../system/machine.ts';
import { INDEX_NAME } from '../memory-index.ts';
import { checkoutOf, memoryRootOf } from '../project-key.ts';
import { configFolder } from '../roots.ts';
import { autoMemoryOff, memoryFolder, settingsFor, variable } from '../settings.ts';
import { approvesOutsideFiles } from './approval.ts';
import { Gathering } from './gathering.ts';
import { cutIndex } from './index-cut.ts';
import { filesUnder } from './rules.ts';
import { searchSubfolders } from './subfolders.ts';

const CLAUDE_NAMES = ['CLAUDE.md', '.claude/CLAUDE.md'];
const LOCAL_NAME = 'CLAUDE.local.md';
const AGENTS_NAMES = ['AGENTS.md', '.claude/AGENTS.md'];
const MISTAKEN_NAMES = ['.claude/CLAUDE.local.md', 'AGENTS.local.md', 'claude.md', 'Claude.md', 'CLAUDE.MD'];

export interface LoadOptions {
  /** False skips the search of subfolders, which is the slow part. */
  readonly subfolders?: boolean;
  /** Where the organisation's files are, if not in the system's usual place. */
  readonly managedFolder?: string;
}

export function managedFolderOf({ platform }: Machine): string {
  if (platform === 'win32') return 'C:\\Program Files\\ClaudeCode';
  return platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
}

function within(folder: string, names: readonly string[]): string[] {
  return names.map((name) => path.join(folder, name));
}

/** From the top down to the launch folder. Gives the file that keeps AGENTS.md out, if any. */
function addHierarchy(gathering: Gathering, folder: string, root: string): string | null {
  const levels = [folder, ...ancestorsOf(folder)].toReversed();
  const checkout = checkoutOf(folder) ?? root;
  const isNested = checkout !== root && isWithin(root, checkout);
  const isMainCheckout = (level: string): boolean => isNested && isWithin(root, level) && !isWithin(checkout, level);

  for (const level of levels) {
    const rules = path.join(level, '.claude', 'rules');
    if (isMainCheckout(level)) {
      for (const file of [
        ...within(level, CLAUDE_NAMES),
        ...filesUnder(rules).filter((each) => each.endsWith('.md')),
      ]) {
        gathering.skipIfThere(file, 'main-checkout');
      }
    } else {
      for (const file of within(level, CLAUDE_NAMES)) gathering.add(file, { kind: 'project' });
      gathering.addRules(rules, 'project');
    }
    gathering.add(path.join(level, LOCAL_NAME), { kind: 'local' });
    for (const file of within(level, MISTAKEN_NAMES)) {
      const isSpeltSo = statOrNull(file) && namesIn(path.dirname(file)).includes(path.basename(file));
      if (isSpeltSo) gathering.skipIfThere(file, 'never-loaded-name');
    }
  }

  const suppressors = new Set(levels.flatMap((level) => within(level, [...CLAUDE_NAMES, LOCAL_NAME])));
  const suppressor = gathering.files.findLast((file) => file.kind !== 'user' && suppressors.has(file.path));
  const agentsFiles: string[] = [];
  for (const level of levels) {
    for (const file of within(level, AGENTS_NAMES)) {
      if (isMainCheckout(level)) gathering.skipIfThere(file, 'main-checkout');
      else if (!suppressor) agentsFiles.push(file);
      else if (!gathering.isRepeat(file)) gathering.skipIfThere(file, 'agents-md-suppressed', suppressor.path);
    }
  }
  gathering.addAgentsFiles(agentsFiles);
  return suppressor?.path ?? null;
}

function addIndex(gathering: Gathering, index: string): void {
  const bytes = gathering.read(index);
  if (!bytes) return;
  const cut = cutIndex(bytes, 'auto');
  const { loadedLines, totalLines, loadedCharacters: size } = cut;
  if (totalLines === 0) gathering.skip(index, 'empty');
  else gathering.files.push({ path: index, kind: 'auto', loadedLines, totalLines, size, importedBy: null, cut });
}

/** Project and local notebooks hang off the launch folder, not the repository. */
function agentIndexes(config: string, folder: string): AgentIndex[] {
  const scopes = new Map<string, AgentIndex['scope']>([
    [path.join(folder, '.claude', 'agent-memory'), 'project'],
    [path.join(folder, '.claude', 'agent-memory-local'), 'local'],
    [path.join(config, 'agent-memory'), 'user'],
  ]);
  return [...scopes].flatMap(([notebooks, scope]) =>
    namesIn(notebooks).flatMap((name) => {
      const index = path.join(notebooks, name, INDEX_NAME);
      const reading = readRegular(index);
      return reading.state === 'read' ? [{ path: index, name, scope, cut: cutIndex(reading.bytes, 'agent') }] : [];
    }),
  );
}

/** Only reads. Throws if `start` is not a folder. */
export function loadsFor(machine: Machine, start: string, options: LoadOptions = {}): Loading {
  if (!isFolder(start))
    throw new Error(statOrNull(start) ? `${start} is not a folder.` : `There is no folder ${start}.`);
  const { subfolders = true, managedFolder: managed = managedFolderOf(machine) } = options;
  const folder = realPathOf(path.resolve(start));
  const root = memoryRootOf(folder);
  const config = configFolder(machine);
  const { layers, broken } = settingsFor(machine, folder, root, managed);
  const gathering = new Gathering({
    platform: machine.platform,
    home: machine.home,
    folder,
    excludes: layers.flatMap(({ values }) => values.claudeMdExcludes ?? []),
    mayGoOutside: () => approvesOutsideFiles(machine, root),
  });

  gathering.add(path.join(managed, 'CLAUDE.md'), { kind: 'managed' });
  const policy = layers.find(({ scope, values }) => scope === 'managed' && values.claudeMd !== undefined);
  const policyText = policy?.values.claudeMd?.trim();
  if (policy && policyText) gathering.addText(policy.path, 'managed', policyText);
  gathering.addRules(path.join(managed, '.claude', 'rules'), 'managed');
  gathering.add(path.join(config, 'CLAUDE.md'), { kind: 'user' });
  gathering.addRules(path.join(config, 'rules'), 'user');
  for (const file of within(config, [LOCAL_NAME, 'AGENTS.md'])) gathering.skipIfThere(file, 'never-loaded-name');
  const suppressor = addHierarchy(gathering, folder, root);

  const off = autoMemoryOff(machine, layers);
  const memoryDir = memoryFolder(machine, layers, root);
  const index = path.join(memoryDir, INDEX_NAME);
  const agents = agentIndexes(config, folder);
  if (!off) addIndex(gathering, index);
  else for (const file of [index, ...agents.map((agent) => agent.path)]) gathering.skipIfThere(file, 'auto-memory-off');

  const isAllOff = variable(machine, layers, 'CLAUDE_CODE_DISABLE_CLAUDE_MDS')?.on === true;
  if (isAllOff) {
    for (const file of [...gathering.files.splice(0), ...gathering.later.splice(0)])
      gathering.skip(file.path, 'all-off');
  }
  const names = [...CLAUDE_NAMES, LOCAL_NAME, ...(suppressor ? [] : AGENTS_NAMES)];
  const below = subfolders && !isAllOff ? searchSubfolders(folder, names) : { found: [], isComplete: isAllOff };
  const loaded = new Set(gathering.files.map((file) => file.path));
  for (const file of below.found.filter((each) => !loaded.has(each.path))) {
    const exclusion = gathering.exclusionOf(file.path);
    if (exclusion) gathering.skip(file.path, 'excluded', exclusion);
    else gathering.later.push(file);
  }

  return {
    folder,
    root,
    memoryDir: off ? null : memoryDir,
    autoMemoryOff: off,
    brokenSettings: broken,
    files: gathering.files,
    later: gathering.later,
    laterIsComplete: below.isComplete,
    agents: off ? [] : agents,
    skipped: gathering.skipped,
  };
}
