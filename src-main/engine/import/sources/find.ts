/** Tells what a folder is: backups, a data folder or an export. */
import fs from 'node:fs';
import path from 'node:path';
import { HISTORY_FILE } from '../../../history/schema.ts';
import { dataFolder } from '../../../system/data-folder.ts';
import { causeOf, codeOf, isFolder, namesIn, statOrNull } from '../../../system/files.ts';
import type { Machine } from '../../../system/machine.ts';
import { Refusal } from '../../../system/refusal.ts';
import { BACKUP_FOLDER, MANIFEST_FILE, UNFINISHED } from '../../backup/manifest.ts';
import { EXPORT_MANIFEST, UNFINISHED_MANIFEST } from '../../export.ts';
import { claimedComputer } from './backup.ts';
import type { Source } from './refusals.ts';
import { holds } from './source-files.ts';

const CHOOSE = 'Choose the folder that holds a backup, an export, or a copy of another computer’s data folder.';

function refusal(folder: string, cause: string, nextStep = CHOOSE): Refusal {
  return new Refusal(`Cannot import ${folder}, because ${cause}. ${nextStep} Nothing was changed.`);
}

function requireFolder(folder: string): void {
  try {
    fs.opendirSync(folder).closeSync();
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') throw refusal(folder, 'it is not a folder');
    if (codeOf(error) === 'ENOENT')
      throw refusal(folder, 'there is no such folder', 'Check its name, and that its drive is connected.');
    throw refusal(folder, causeOf(error), 'Check that its drive is connected and that you may read it.');
  }
}

function isOwnHistory(folder: string, machine: Machine): boolean {
  const [given, own] = [folder, dataFolder(machine)].map((each) => path.join(each, HISTORY_FILE));
  if (!given || !own || !statOrNull(given) || !statOrNull(own)) return false;
  // Windows has file numbers that are too large for a number.
  const [a, b] = [fs.statSync(given, { bigint: true }), fs.statSync(own, { bigint: true })];
  return a.dev === b.dev && a.ino === b.ino;
}

function backupIn(folder: string): Source {
  return { kind: 'backup', folder, computer: claimedComputer(folder) };
}

/**
 * A folder with no manifest counts too, so that a backup which has not arrived whole is never passed over in silence.
 * One that holds only unfinished files never was a backup.
 */
function computersIn(folder: string): Source[] {
  return namesIn(folder)
    .filter((name) => !name.startsWith('.') && !name.startsWith('@'))
    .toSorted()
    .map((name) => path.join(folder, name))
    .filter((each) => isFolder(each) && namesIn(each).some((name) => !UNFINISHED.test(name)))
    .map(backupIn)
    .toSorted((a, b) => (a.computer?.savedAt ?? '').localeCompare(b.computer?.savedAt ?? ''));
}

function allIn(folder: string, machine: Machine): Source[] {
  requireFolder(folder);
  if (isOwnHistory(folder, machine))
    throw refusal(folder, 'it is this computer’s own data folder, whose history is here already');
  if (holds(folder, MANIFEST_FILE)) return [backupIn(folder)];
  const inner = path.join(folder, BACKUP_FOLDER);
  if (isFolder(inner)) return allIn(inner, machine);
  if (holds(folder, HISTORY_FILE)) return [{ kind: 'data-folder', folder }];
  if (holds(folder, EXPORT_MANIFEST) || holds(folder, UNFINISHED_MANIFEST)) return [{ kind: 'export', folder }];
  if (path.basename(path.dirname(folder)) === BACKUP_FOLDER) return [backupIn(folder)];

  const isNamedAsBackup = path.basename(folder) === BACKUP_FOLDER;
  const computers = computersIn(folder).filter((each) => isNamedAsBackup || holds(each.folder, MANIFEST_FILE));
  if (computers.length > 0) return computers;
  if (!isNamedAsBackup) throw refusal(folder, 'it holds no Stillkept backup, export or history');
  throw refusal(folder, 'it holds no finished backup', 'If it is still being synced, let all of it download.');
}

export function sourcesIn(folder: string, machine: Machine, id: string | undefined): Source[] {
  const wanted = allIn(folder, machine).filter(({ computer }) => id === undefined || !computer || computer.id === id);
  if (wanted.length > 0) return wanted;
  throw refusal(folder, `it holds no backup of the computer “${id}”`, 'Name none to take all that it holds.');
}
