/** Claude Code's settings files, as far as they decide where memory is and what loads. */
import path from 'node:path';
import * as z from 'zod/mini';
import type { BrokenSettings, Switch } from '../../src-shared/domain/loading.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import { isFolder, namesIn, readRegular } from '../system/files.ts';
import { parseObject } from '../system/json.ts';
import type { Machine } from '../system/machine.ts';
import { pathsOf } from '../system/paths.ts';
import { expandFolder } from './custom-memory.ts';
import { projectKey } from './project-key.ts';
import { configFolder } from './roots.ts';

const settingsShape = z.partial(
  z.object({
    autoMemoryEnabled: z.boolean(),
    autoMemoryDirectory: z.string(),
    claudeMdExcludes: z.array(z.string()),
    claudeMd: z.string(),
    env: z.record(z.string(), z.coerce.string()),
    model: z.string(),
    cleanupPeriodDays: z.int().check(z.positive()),
    includeCoAuthoredBy: z.boolean(),
    alwaysThinkingEnabled: z.boolean(),
    outputStyle: z.string(),
    statusLine: z.object({}),
    enabledPlugins: z.object({}),
    permissions: z.partial(z.object({ allow: z.array(z.unknown()), defaultMode: z.string() })),
  }),
);

export interface Layer {
  readonly path: string;
  readonly scope: 'user' | 'project' | 'local' | 'managed';
  readonly values: z.infer<typeof settingsShape>;
}

export interface Layers {
  /** The strongest first. */
  readonly layers: readonly Layer[];
  readonly broken: readonly BrokenSettings[];
}

/** A file's settings, or why Claude Code ignores all of them. */
function readSettings(file: string, scope: Layer['scope']): Layer['values'] | string {
  const reading = readRegular(file);
  if (reading.state !== 'read') return reading.state === 'missing' ? {} : reading.cause;
  const text = new TextDecoder().decode(reading.bytes);
  if (!text.trim()) return {};
  const json = parseObject(text);
  if (!json)
    return decode(reading.bytes).encoding.startsWith('utf-16') ? 'it is saved as UTF-16' : 'it is not valid JSON';
  const parsed = settingsShape.safeParse(json);
  if (parsed.success) return parsed.data;
  const wrongKeys = parsed.error.issues.map((issue) => String(issue.path[0]));
  if (scope !== 'managed') return `${wrongKeys[0]} has a value that Claude Code does not accept`;
  // One slip does not switch off the rest of a policy.
  return settingsShape.parse(Object.fromEntries(Object.entries(json).filter(([key]) => !wrongKeys.includes(key))));
}

/** The strongest first: Claude Code lays the files of `managed-settings.d` over the main one, in the order of their names. */
function managedSettingsIn(managed: string): string[] {
  const folder = path.join(managed, 'managed-settings.d');
  const dropIns = namesIn(folder)
    .filter((name) => name.endsWith('.json') && !name.startsWith('.'))
    .map((name) => path.join(folder, name))
    .filter((file) => !isFolder(file));
  return [path.join(managed, 'managed-settings.json'), ...dropIns.toSorted()].toReversed();
}

export function settingsFor(machine: Machine, folder: string, root: string, managed: string): Layers {
  const places: [Layer['scope'], string][] = [
    ...managedSettingsIn(managed).map((file): [Layer['scope'], string] => ['managed', file]),
    ['local', path.join(root, '.claude', 'settings.local.json')],
    ['local', path.join(folder, '.claude', 'settings.local.json')],
    ['project', path.join(folder, '.claude', 'settings.json')],
    ['user', path.join(configFolder(machine), 'settings.json')],
  ];
  const layers: Layer[] = [];
  const broken = new Map<string, BrokenSettings>();
  for (const [scope, file] of places) {
    const values = readSettings(file, scope);
    if (typeof values === 'string') broken.set(file, { path: file, cause: values });
    else layers.push({ path: file, scope, values });
  }
  return { layers, broken: [...broken.values()] };
}

/** A variable that is set to yes or to no. The `env` block of a settings file beats the environment. */
export function variable(machine: Machine, layers: readonly Layer[], name: string): (Switch & { on: boolean }) | null {
  const layer = layers.find(({ values }) => values.env?.[name] !== undefined);
  const value = (layer?.values.env?.[name] ?? machine.env[name] ?? '').trim();
  const on = /^(?:1|true|yes|on)$/i.test(value);
  return on || /^(?:0|false|no|off)$/i.test(value) ? { name, settingsFile: layer?.path ?? null, on } : null;
}

export function autoMemoryOff(machine: Machine, layers: readonly Layer[]): Switch | null {
  const disabled = variable(machine, layers, 'CLAUDE_CODE_DISABLE_AUTO_MEMORY');
  if (disabled) return disabled.on ? { name: disabled.name, settingsFile: disabled.settingsFile } : null;
  const layer = layers.find(({ values }) => values.autoMemoryEnabled !== undefined);
  return layer?.values.autoMemoryEnabled === false ? { name: 'autoMemoryEnabled', settingsFile: layer.path } : null;
}

/** Where auto memory is kept, even while it is off. */
export function memoryFolder(machine: Machine, layers: readonly Layer[], root: string): string {
  const chosen = layers.find(({ values }) => values.autoMemoryDirectory !== undefined)?.values.autoMemoryDirectory;
  const key =
    (machine.env.CLAUDE_CONFIG_DIR && machine.env.CLAUDE_CODE_PROJECT_DIR_NAME) || projectKey(root, machine.platform);
  return (
    expandFolder(chosen, machine.home) ??
    pathsOf(machine.platform).join(configFolder(machine), 'projects', key, 'memory')
  );
}
