/** Sees which memory files change while a shell command runs, by their sizes and times before and after it. */
import fs from 'node:fs';
import path from 'node:path';
import { loadsFor } from '../../claude/loading/loads.ts';
import { leaveRecord } from '../../claude/plugin-records.ts';
import { isFolder, signatureOf, statOrNull } from '../../system/files.ts';
import type { HookCall, HookHandler, HookSetting } from '../hook-call.ts';
import { shellReach } from './reach.ts';
import type { Reach } from './reach.ts';

const MOST_ENTRIES = 1000;
const MOST_NAMED = 20;
/** A command that is refused never ends, so the oldest are dropped. */
const MOST_RUNNING = 16;
/** A file's times run this far behind the clock. */
const CLOCK_TICK_MS = 10;

interface State {
  readonly signature: string;
  readonly changedAt: number;
}

interface Look {
  readonly at: number;
  readonly states: ReadonlyMap<string, State>;
}

export function shellWrites({ machine, project }: HookSetting): HookHandler {
  const running = new Map<string, { readonly reach: Reach; readonly before: Look }>();
  let usual: Reach | null = null;

  function begin(call: HookCall): void {
    const folder = project ?? call.cwd;
    if (!isFolder(folder)) return;
    usual ??= shellReach(machine, loadsFor(machine, folder, { subfolders: false }));
    const reach = { ...usual, files: [...usual.files, ...filesNamedIn(call, machine.home)] };
    running.set(call.toolUse, { reach, before: lookAt(reach) });
    for (const refused of [...running.keys()].slice(0, -MOST_RUNNING)) running.delete(refused);
  }

  function end({ toolUse, session, agent, cwd }: HookCall): void {
    const started = running.get(toolUse);
    if (!started) return;
    running.delete(toolUse);
    const { before, reach } = started;
    const after = lookAt(reach);
    const start = before.at - CLOCK_TICK_MS;
    const writer = { session, folder: project ?? cwd, ...(agent && { subagent: agent }) };
    for (const file of new Set([...before.states.keys(), ...after.states.keys()])) {
      const old = before.states.get(file);
      // Where there are too many files, the second look may have left out one that the first saw.
      const now = after.states.get(file) ?? stateOf(file);
      if (old?.signature === now?.signature || (now && now.changedAt < start)) continue;
      // A change that was made just before the command began is somebody else's.
      const from = Math.min(Math.max(start, (old?.changedAt ?? 0) + 1), now?.changedAt ?? Infinity);
      const times = { from, to: Date.now(), changedAt: now?.changedAt ?? null };
      leaveRecord(machine, { kind: 'shell-write', path: file, ...writer, ...times });
    }
  }

  return (call) => {
    // Imports and settings may have changed since the last turn.
    if (call.event === 'UserPromptSubmit') usual = null;
    if (call.tool !== 'Bash') return;
    if (call.event === 'PreToolUse') begin(call);
    else if (call.event === 'PostToolUse' || call.event === 'PostToolUseFailure') end(call);
  };
}

/** Memory that is not the session's own, such as a subfolder's or another project's, if the command spells it out. */
function filesNamedIn({ input, cwd }: HookCall, home: string): string[] {
  const words = typeof input.command === 'string' ? input.command.split(/[\s"'<>|;&()=]+/) : [];
  return words
    .filter((word) => word.endsWith('.md') && /CLAUDE|AGENTS|memory|\.claude/.test(word))
    .slice(0, MOST_NAMED)
    .map((word) =>
      path.resolve(
        cwd,
        word.replace(/^(?:~|\$HOME)(?=\/)/, () => home),
      ),
    );
}

function stateOf(file: string): State | null {
  const stats = statOrNull(file);
  return stats?.isFile() ? { signature: signatureOf(stats), changedAt: Math.floor(stats.ctimeMs) } : null;
}

function lookAt({ files, folders }: Reach): Look {
  const at = Date.now();
  const found = [...files];
  let left = MOST_ENTRIES;
  function walk(folder: string): void {
    for (const entry of entriesIn(folder)) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      if (--left < 0) return;
      if (entry.isDirectory()) walk(path.join(folder, entry.name));
      else found.push(path.join(folder, entry.name));
    }
  }
  for (const folder of folders) if (left >= 0) walk(folder);
  const states = new Map<string, State>();
  for (const file of found) {
    const state = stateOf(file);
    if (state) states.set(file, state);
  }
  return { at, states };
}

function entriesIn(folder: string): fs.Dirent[] {
  try {
    return isFolder(folder) ? fs.readdirSync(folder, { withFileTypes: true }) : [];
  } catch {
    return [];
  }
}
