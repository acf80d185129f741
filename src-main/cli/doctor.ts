/** The commands that find memory which no longer loads, and move it to where it does. */
import { UsageError } from './command.ts';
import type { Command } from './command.ts';
import { doctorReport } from './doctor-report.ts';
import { DRY_RUN, writing } from './writing.ts';

export const doctorCommands: Readonly<Record<string, Command>> = {
  doctor: {
    summary: 'find memory that does not reach Claude, and say why',
    examples: { 'doctor --json': 'the findings, for a script' },
    prepare: () => async (api) => {
      const findings = await api.doctor({});
      return { json: findings, text: doctorReport(findings) };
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
