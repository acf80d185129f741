/** The memory files that one session has to do with, whether or not they exist just now. */
import path from 'node:path';
import type { Loading } from '../../../src-shared/domain/loading.ts';
import { configFolder } from '../../claude/roots.ts';
import { ancestorsOf } from '../../system/files.ts';
import type { Machine } from '../../system/machine.ts';

const INSTRUCTIONS = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', '.claude/AGENTS.md'];

export interface Reach {
  readonly files: readonly string[];
  /** Everything below them. */
  readonly folders: readonly string[];
}

/** What it loads, and what it would load if that had not been deleted or emptied. */
export function loadedReach(machine: Machine, loading: Loading): Reach {
  const config = configFolder(machine);
  const levels = [loading.folder, ...ancestorsOf(loading.folder)];
  const usual = [
    path.join(config, 'CLAUDE.md'),
    ...levels.flatMap((level) => INSTRUCTIONS.map((name) => path.join(level, name))),
  ];
  const wanted = loading.skipped.filter(({ reason }) => reason === 'empty' || reason === 'import-missing');
  const named = [...loading.files, ...loading.later, ...wanted].map((file) => file.path);
  const rules = [path.join(config, 'rules'), ...levels.map((level) => path.join(level, '.claude', 'rules'))];
  return {
    files: [...new Set([...named, ...usual])],
    folders: [...new Set([...(loading.memoryDir ? [loading.memoryDir] : []), ...rules])],
  };
}

/** What a shell command of its own is likely to touch, the likeliest first. */
export function shellReach(machine: Machine, loading: Loading): Reach {
  const { files, folders } = loadedReach(machine, loading);
  const homes = [path.join(loading.folder, '.claude'), configFolder(machine)];
  const more = ['agent-memory', 'agent-memory-local', 'agents', 'commands', 'skills'].flatMap((name) =>
    homes.map((home) => path.join(home, name)),
  );
  return { files, folders: [...folders, ...more] };
}
