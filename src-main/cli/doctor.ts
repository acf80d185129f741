/** The commands that find memory which no longer loads, and move it to where it does. */
import { CHECK_TITLES } from '../../src-shared/api/doctor.ts';
import type { Finding } from '../../src-shared/api/doctor.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { UsageError } from './command.ts';
import type { Command } from './command.ts';
import { some } from './format.ts';
import { DRY_RUN, writing } from './writing.ts';

const QUOTED_LINES = 5;

function findingLines({ check, path: file, cause, advice, evidence, offers, stranded }: Finding): string[] {
  return [
    `  ${CHECK_TITLES[check]} (${check})`,
    `    ${file}`,
    `    ${cause}`,
    ...some(evidence?.lines ?? [], QUOTED_LINES, '      '),
    `    ${advice}`,
    ...(offers[0] ? [`    In the app: Check-up, then “${offers[0].label}”.`] : []),
    ...(stranded?.suggestions.map(({ folder, reason }) => `    Perhaps ${folder}. ${reason}`) ?? []),
    ...(stranded ? ['    To copy it there: stillkept relink MEMORY_DIR PROJECT_DIR'] : []),
    '',
  ];
}

function report(findings: readonly Finding[]): string[] {
  if (findings.length === 0) return ['All clear: nothing was found that keeps your memory from reaching Claude.'];
  const groups = Map.groupBy(findings, ({ project }) => project ?? 'Outside any project');
  return [
    ...[...groups].flatMap(([project, group]) => [project, ...group.flatMap(findingLines)]),
    `${count(findings.length, 'finding')}.`,
  ];
}

export const doctorCommands: Readonly<Record<string, Command>> = {
  doctor: {
    summary: 'find memory that does not reach Claude, and say why',
    examples: { 'doctor --json': 'the findings, for a script' },
    prepare: () => async (api) => {
      const findings = await api.doctor({});
      return { json: findings, text: report(findings) };
    },
  },
  relink: {
    summary: 'copy stranded memory to where a project now reads it',
    takes: '<memory-dir> <project-dir>',
    flags: DRY_RUN,
    examples: { 'relink ~/.claude/projects/-old-shop/memory ~/shop': 'after the project has moved' },
    prepare: ([memory, project], flags) => {
      if (!memory || !project) throw new UsageError('Name the memory folder, then the project’s folder.');
      return writing(flags, { kind: 'relink-paths', memory, project });
    },
  },
};
