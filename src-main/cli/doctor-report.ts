/** The check-up as a person reads it: each kind of finding once, with its advice once. */
import type { Finding } from '../../src-shared/api/doctor.ts';
import { adviceFor, groupFindings, offerForAll, sharedCause } from '../../src-shared/domain/finding-groups.ts';
import type { FindingGroup } from '../../src-shared/domain/finding-groups.ts';
import { count } from '../../src-shared/wording/phrases.ts';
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
  const canRelink = findings.some(({ stranded, offers }) => stranded ?? offers[0]?.repair.kind === 'copy-unloaded');
  return [
    `${title} (${check})`,
    ...(cause ? [`  ${cause}`] : []),
    ...[...byProject].flatMap(([project, members]) => [
      `  ${project}`,
      ...members.flatMap((finding) => findingLines(finding, !cause)),
    ]),
    ...adviceFor(findings).map((advice) => `  ${advice}`),
    ...(offer ? [`  In the app: Check-up, then “${offer.label}”.`] : []),
    ...(canRelink ? ['  To copy it: stillkept relink MEMORY_DIR PROJECT_DIR'] : []),
    '',
  ];
}

function findingLines({ path: file, cause, evidence, stranded }: Finding, withCause: boolean): string[] {
  return [
    `    ${shortPath(file)}`,
    ...(withCause ? [`      ${cause}`] : []),
    ...some(evidence?.lines.map((line) => excerpt(line)) ?? [], QUOTED_LINES, '      '),
    ...(stranded?.suggestions.map(({ folder, reason }) => `      Perhaps ${shortPath(folder)}. ${reason}`) ?? []),
  ];
}
