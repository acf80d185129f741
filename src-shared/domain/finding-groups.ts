/** Findings of one kind are read, counted and repaired together. */
import { CHECK_TITLES } from '../api/doctor.ts';
import type { Check, Finding, Offer } from '../api/doctor.ts';
import type { Fix } from '../api/fixes.ts';
import { count } from '../wording/phrases.ts';

const ORDER = Object.keys(CHECK_TITLES);

/** Only repairs that take no text away, and that need no choice for each file. */
const FOR_ALL: Partial<Record<Fix, string>> = {
  'list-note': 'Add all to the list',
  'bring-back': 'Bring all back from history',
  'utf-8': 'Save all as UTF-8',
};

export interface FindingGroup {
  readonly check: Check;
  readonly title: string;
  readonly findings: readonly [Finding, ...Finding[]];
}

/** The gravest first. */
export function groupFindings(findings: readonly Finding[]): FindingGroup[] {
  return [...Map.groupBy(findings, ({ title }) => title)]
    .flatMap(([title, [first, ...rest]]): FindingGroup[] =>
      first ? [{ check: first.check, title, findings: [first, ...rest] }] : [],
    )
    .toSorted((a, b) => ORDER.indexOf(a.check) - ORDER.indexOf(b.check));
}

/** Null unless all say the same. */
export function sharedCause([first, ...rest]: readonly Finding[]): string | null {
  return first && rest.every(({ cause }) => cause === first.cause) ? first.cause : null;
}

export function adviceFor(findings: readonly Finding[]): string[] {
  return [...new Set(findings.map(({ advice }) => advice))];
}

export function whereFound({ findings }: FindingGroup): string {
  const [first] = findings;
  if (findings.length === 1) return [first.project, first.name].filter(Boolean).join(' · ');
  const projects = new Set(findings.map(({ project }) => project));
  if (projects.size === findings.length) return `In ${count(projects.size, 'place')}`;
  const where = projects.size > 1 ? count(projects.size, 'place') : first.project;
  return where ? `${findings.length} in ${where}` : count(findings.length, 'file');
}

export function offerForAll({ findings }: FindingGroup): Offer | null {
  const fixes = findings.flatMap(({ offers: [best] }) => (best?.repair.kind === 'fix' ? best.repair : []));
  const [first, ...others] = fixes.filter(({ fix }) => FOR_ALL[fix]);
  const label = first && FOR_ALL[first.fix];
  if (!first || !label || others.length === 0) return null;
  return { label, repair: { ...first, others: others.map(({ file }) => file) } };
}
