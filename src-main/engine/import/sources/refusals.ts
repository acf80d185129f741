/** Says which source cannot be imported, why, and what to do next. */
import type { Computer } from '../../../../src-shared/domain/backup.ts';
import { ForeignFault } from '../../../history/foreign-faults.ts';
import type { Flaw } from '../../../history/foreign-faults.ts';
import { causeOf } from '../../../system/files.ts';
import { Refusal } from '../../../system/refusal.ts';
import type { ForeignHistory } from '../foreign-history.ts';

export interface Source {
  readonly kind: ForeignHistory['kind'];
  readonly folder: string;
  /** What a backup says of itself, before it is checked. */
  readonly computer?: Computer;
}

const NOUNS: Readonly<Record<Source['kind'], string>> = {
  backup: 'backup',
  'data-folder': 'data folder',
  export: 'export',
};

const MAKE_AGAIN: Readonly<Record<Source['kind'], string>> = {
  backup: 'back up again on the computer that made it',
  'data-folder': 'copy it again while Stillkept is not running there, or import an export of it',
  export: 'export it again',
};

function nextStep(flaw: Flaw, kind: Source['kind']): string {
  if (flaw === 'newer') return 'Update Stillkept on this computer.';
  if (flaw === 'unreadable') return 'Check that its drive is connected and that you may read it.';
  if (flaw === 'damaged') return `Use another copy, or ${MAKE_AGAIN[kind]}.`;
  return `If it is still being copied or synced, let all of it download. Otherwise ${MAKE_AGAIN[kind]}.`;
}

function explain({ kind, folder, computer }: Source, error: unknown): string {
  const flaw = error instanceof ForeignFault ? error.flaw : 'unreadable';
  const whose = computer?.name ? ` of “${computer.name}”` : '';
  return `Cannot import the ${NOUNS[kind]}${whose} in ${folder}, because ${causeOf(error)}. ${nextStep(flaw, kind)}`;
}

export function refusalOf(source: Source, error: unknown, others: readonly Source[]): Refusal {
  const folders = others.map(({ folder }) => folder).join(' or ');
  const instead = folders && ` To take another computer’s backup alone, import ${folders}`;
  return new Refusal(`${explain(source, error)} Nothing was changed.${instead}`);
}

/** For a source that was sound when it was opened, and has since been changed or unplugged. */
export function readingFrom<Result>(source: Source, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw new Refusal(`${explain(source, error)} Importing again completes what was begun.`);
  }
}
