import type { ImportPreview, ProjectMatch } from '../../src-shared/domain/backup.ts';
import { count } from '../../src-shared/wording/phrases.ts';

export const SET_UP = 'Set up this computer from a backup';

export function amountOf({ versions, files }: ImportPreview): string {
  return `${count(versions, 'version')} of ${count(files, 'file')}`;
}

export function importedTitle(imported: ImportPreview): string {
  return imported.versions > 0 ? `Imported ${amountOf(imported)}` : 'The history here already had all of it';
}

export function arrivedTitle(arrived: readonly ProjectMatch[]): string {
  const [first] = arrived;
  return first && arrived.length === 1
    ? `${first.name} is here now`
    : `${count(arrived.length, 'project')} are here now`;
}

export function arrivedSummary(arrived: readonly ProjectMatch[]): string {
  return `${arrived.length === 1 ? 'Its' : 'Their'} memory from your other computer can be brought over.`;
}
