/** What a person can paste into a bug report. It holds no memory text and no titles. */
import os from 'node:os';
import { pathToFileURL } from 'node:url';
import type { Status } from '../../src-shared/domain/model.ts';
import { projectKey } from '../claude/project-key.ts';
import { maskSecrets } from '../secrets/secrets.ts';
import { SettingsFile } from '../settings/settings-file.ts';
import { dataFolder } from '../system/data-folder.ts';
import { lastLogLines } from '../system/log.ts';
import type { Machine } from '../system/machine.ts';

const LOG_LINES = 80;

/** `status` is null while the engine is down, which is when a report is needed most. */
export function diagnostics(machine: Machine, version: string, status: Status | null): string {
  const settings = new SettingsFile(dataFolder(machine));
  const problems = status?.problems ?? settings.problems;
  const sections = {
    Versions: [
      `Stillkept ${version}`,
      `Electron ${process.versions.electron ?? 'none'}, Node ${process.versions.node}`,
      `${machine.platform} ${os.release()} ${process.arch}`,
    ],
    State: status ? stateOf(status) : ['The engine is not running.'],
    Settings: Object.entries(settings.current).map(
      ([name, value]) => `${name}: ${Array.isArray(value) ? `[${value.join(', ')}]` : String(value)}`,
    ),
    Problems: problems.map(({ path, message }) => `${path}: ${message}`),
    Log: lastLogLines(machine, LOG_LINES),
  };
  const text = Object.entries(sections)
    .map(([title, lines]) => `## ${title}\n${lines.join('\n') || 'None.'}\n`)
    .join('\n');
  return maskSecrets(withoutHome(text, machine.home));
}

function stateOf({ watching, files, openIncidents, degraded, desktop, storage, lookedIn }: Status): string[] {
  return [
    `watching: ${watching}`,
    `files: ${files}`,
    `open incidents: ${openIncidents}`,
    `degraded: ${degraded ?? 'no'}`,
    `desktop app: ${desktop}`,
    `history: ${storage.usedBytes} bytes in ${storage.path}`,
    ...lookedIn.map(({ label, path, found }) => `${label}: ${path}${found ? '' : ' (not found)'}`),
  ];
}

/** The home folder also shows in the addresses of a stack, and in the names that Claude Code gives to projects. */
function withoutHome(text: string, home: string): string {
  if (home.length <= 1) return text;
  const spellings = [pathToFileURL(home).href, home, projectKey(home)];
  return spellings.reduce((shorter, spelling) => shorter.replaceAll(spelling, '~'), text);
}
