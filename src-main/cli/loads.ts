/** The command that shows what Claude Code loads in a folder. */
import path from 'node:path';
import { describeCut, KIND_NAMES, whenLoaded, whyOff, whySkipped } from '../../src-shared/domain/loading.ts';
import type { LoadedFile, Loading, SkippedFile } from '../../src-shared/domain/loading.ts';
import { count, plainLine } from '../../src-shared/wording/phrases.ts';
import { UsageError } from './command.ts';
import type { Command } from './command.ts';
import { excerpt, some } from './format.ts';
import { shortPath } from './terminal.ts';

const QUOTED_LINES = 5;

function named({ path: file, importedBy }: LoadedFile | SkippedFile): string {
  return importedBy
    ? `${shortPath(file)} (imported by ${path.relative(path.dirname(file), importedBy)})`
    : shortPath(file);
}

function loadedLines(file: LoadedFile): string[] {
  const { kind, loadedLines: lines, cut } = file;
  const row = `${KIND_NAMES[kind].padEnd(13)}${count(lines, 'line').padStart(10)}  ${named(file)}`;
  const past = cut?.past.map((line) => `not loaded: ${excerpt(line)}`) ?? [];
  return cut ? [row, `  ${describeCut(cut)}`, ...some(past, QUOTED_LINES, '    ')] : [row];
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length ? ['', title, ...lines.map((line) => `  ${line}`)] : [];
}

function loadingLines(loading: Loading): string[] {
  const { folder, files, later, agents, skipped, brokenSettings, memoryDir, autoMemoryOff } = loading;
  const size = files.reduce((sum, file) => sum + file.size, 0);
  return [
    `A Claude Code session in ${shortPath(folder)} starts with ${count(files.length, 'file')}, ${count(size, 'character')}.`,
    ...(autoMemoryOff ? [whyOff(autoMemoryOff)] : []),
    ...(memoryDir && !autoMemoryOff ? [`Its auto memory is kept in ${shortPath(memoryDir)}.`] : []),
    ...section('Loaded at the start, in order:', files.flatMap(loadedLines)),
    ...section(
      'Loaded later:',
      later.flatMap((file) => [shortPath(file.path), `  ${whenLoaded(file.when)}`]),
    ),
    ...section(
      'Loaded by subagents:',
      agents.flatMap((agent) => [shortPath(agent.path), `  ${describeCut(agent.cut)}`]),
    ),
    ...section(
      'Not loaded:',
      skipped.flatMap((file) => [named(file), `  ${whySkipped(file)}`]),
    ),
    ...section(
      'Settings that are ignored:',
      brokenSettings.map((file) => `${shortPath(file.path)}, because ${file.cause}.`),
    ),
    ...(loading.laterIsComplete ? [] : ['', 'There are too many subfolders to search them all.']),
  ].map(plainLine);
}

export const loadsCommands: Readonly<Record<string, Command>> = {
  loads: {
    summary: 'what Claude Code loads in a folder, and what it leaves out',
    takes: '<dir>',
    examples: { 'loads .': 'for a session started here' },
    prepare([folder]) {
      if (!folder) throw new UsageError('Name a folder.');
      return async (api) => {
        const loading = await api.loadsIn({ folder });
        return { json: loading, text: loadingLines(loading) };
      };
    },
  },
};
