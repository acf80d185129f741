/** The check-up as a person reads it: each kind of finding once, with its advice once. */
import os from 'node:os';
import path from 'node:path';
import type { Finding } from '../../src-shared/api/doctor.ts';
import { adviceFor, groupFindings, offerForAll, sharedCause } from '../../src-shared/domain/finding-groups.ts';
import type { FindingGroup } from '../../src-shared/domain/finding-groups.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { shellWord } from '../system/shell-word.ts';
import { excerpt, some } from './format.ts';
import { shortPath } from './terminal.ts';

const QUOTED_LINES = 5;

export function doctorReport(findings: readonly Finding[]): string[] {
  if (findings.length === 0) return ['All clear: nothing was found that keeps your memory from reaching Claude.'];
  const groups = groupFindings(findings);
  return [...groups.flatMap(groupLines), `${count(findings.length, 'finding')} of ${count(groups.length, 'kind')}.`];
}

function groupLines(group: FindingGroup): string[] {
  const { check, title, findings } = group;
  const cause = sharedCause(findings);
  const offer = offerForAll(group) ?? findings.flatMap(({ offers }) => offers)[0];
  const byProject = Map.groupBy(findings, ({ project }) => project ?? 'Outside any project');
  return [
    `${title} (${check})`,
    ...(cause ? [`  ${cause}`] : []),
    ...[...byProject].flatMap(([project, members]) => [
      `  ${project}`,
      ...members.flatMap((finding) => findingLines(finding, !cause)),
    ]),
    ...adviceFor(findings).map((advice) => `  ${advice}`),
    ...(offer ? [`  In the app: Check-up, then “${offer.label}”.`] : []),
    '',
  ];
}

function findingLines(finding: Finding, withCause: boolean): string[] {
  const { path: file, cause, evidence } = finding;
  return [
    `    ${shortPath(file)}`,
    ...(withCause ? [`      ${cause}`] : []),
    ...some(evidence?.lines.map((line) => excerpt(line)) ?? [], QUOTED_LINES, '      '),
    ...relinkLines(finding),
  ];
}

function relinkLines({ path: memory, stranded, offers }: Finding): string[] {
  const command = (project?: string): string =>
    `      To copy it: stillkept relink ${argumentFor(memory, 'MEMORY_DIR')} ${argumentFor(project, 'PROJECT_DIR')}`;
  // That folder is `<project>/.claude/memory`.
  if (offers[0]?.repair.kind === 'copy-unloaded') return [command(path.dirname(path.dirname(memory)))];
  if (!stranded) return [];
  if (stranded.suggestions.length === 0) return [command()];
  return stranded.suggestions.flatMap(({ folder, reason }) => [
    `      Perhaps ${shortPath(folder)}. ${reason}`,
    command(folder.replace(/^~(?=$|[\\/])/, () => os.homedir())),
  ]);
}

/** Control codes are never printed, so a path that has some could not be pasted. */
function argumentFor(folder: string | undefined, placeholder: string): string {
  return folder === undefined || /\p{Cc}/u.test(folder) ? placeholder : shellWord(folder, process.platform);
}
