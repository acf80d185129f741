/** The history's size, and what an export and forgetting answer. */

import { formatNumber } from '../wording/locale.ts';
import { count } from '../wording/phrases.ts';

export const MEGABYTE = 1_000_000;
/** What stands in a version where forgotten text was. */
export const FORGOTTEN = '[forgotten]';
export const FORGOTTEN_WARNING = `This is not the original text: some was forgotten, and ${FORGOTTEN} stands in its place.`;
/** Anything shorter would cut pieces out of ordinary words. */
export const SHORTEST_FORGOTTEN = 6;

export interface Exported {
  readonly folder: string;
  readonly files: number;
  readonly versions: number;
  /** Versions that are in the manifest only, because their bytes are damaged. */
  readonly damaged: number;
}

export interface ForgetPreview {
  readonly what: 'text' | 'file';
  /** How many versions would be changed or removed, and of how many files. */
  readonly versions: number;
  readonly files: number;
}

export interface Forgotten {
  readonly what: 'text' | 'file';
  /** How many versions were changed or removed. */
  readonly versions: number;
  /** Memory files on disk that still hold it. */
  readonly liveFiles: readonly string[];
  /** Files whose history still has it: in their path, or as the very bytes of a forgotten file. */
  readonly otherHistories: readonly string[];
  /** Damaged databases. They can be neither searched nor cleaned reliably, so all are named. */
  readonly setAside: readonly string[];
  /** Null if there is none that is kept up to date. */
  readonly backup: { readonly folder: string; readonly isClean: boolean; readonly failure: string | null } | null;
  /** Backups that are no longer updated, and a sync tool's copies. */
  readonly otherBackups: readonly string[];
}

export function sizeInWords(bytes: number): string {
  const [amount, unit] = bytes >= 1000 * MEGABYTE ? [bytes / (1000 * MEGABYTE), 'GB'] : [bytes / MEGABYTE, 'MB'];
  return `${formatNumber(amount, { maximumFractionDigits: 1 })} ${unit}`;
}

export function describeExport({ folder, files, versions, damaged }: Exported): string[] {
  const missing = `${count(damaged, 'damaged version is', 'damaged versions are')} only named in the export’s list.`;
  return [
    `Exported ${count(versions, 'version')} of ${count(files, 'file')} to ${folder}.`,
    ...(damaged ? [missing] : []),
  ];
}

export function describeForgetPreview({ what, versions, files }: ForgetPreview): string {
  if (versions === 0) return 'No version holds that text.';
  return `This ${what === 'text' ? 'changes' : 'erases'} ${count(versions, 'version')} of ${count(files, 'file')}.`;
}

export interface Remainder {
  readonly warning: string;
  readonly paths: readonly string[];
}

export function describeForgotten(forgotten: Forgotten): { summary: string; remainders: Remainder[] } {
  const { what, versions, liveFiles, otherHistories, setAside, backup, otherBackups } = forgotten;
  const isText = what === 'text';
  const ofText = versions ? `The text is gone from ${count(versions, 'version')}.` : 'No version held that text.';
  const remainders = [
    {
      warning: `${isText ? 'Still in these files on disk' : 'Still on disk'}. A live file’s text will be kept again when it next changes.`,
      paths: liveFiles,
    },
    {
      warning: isText
        ? 'Still in the paths of these files, which the history needs. Rename them, then forget the old files.'
        : 'The history of these files has a version with the very same text. Forget them too if that must go.',
      paths: otherHistories,
    },
    {
      warning:
        'These set-aside databases are damaged and cannot be cleaned, so they may still hold it. Delete them to be sure.',
      paths: setAside,
    },
    {
      warning: `Still in the backup, until Stillkept can update it. ${backup?.failure ?? ''}`.trim(),
      paths: backup && !backup.isClean ? [backup.folder] : [],
    },
    {
      warning: 'These backups are not updated, so they may still hold it. Delete them to be sure.',
      paths: otherBackups,
    },
  ];
  const gone = isText ? ofText : `${count(versions, 'version is', 'versions are')} gone from the history.`;
  return {
    summary: backup?.isClean ? `${gone} The backup was made again without it.` : gone,
    remainders: remainders.filter(({ paths }) => paths.length > 0),
  };
}
