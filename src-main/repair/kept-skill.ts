/** A skill as one thing: its files as they are now, or as they were when it went. */
import fs from 'node:fs';
import path from 'node:path';
import type { Id, MemoryFile } from '../../src-shared/domain/model.ts';
import { SKILL_FILE, skillFolderOf } from '../../src-shared/domain/skills.ts';
import { currentBytes } from '../history/current-bytes.ts';
import type { FileRecord } from '../history/files.ts';
import type { HistoryView } from '../history/view.ts';
import { isFolder } from '../system/files.ts';
import { Refusal } from '../system/refusal.ts';

/** A folder's files go one by one. A file that went longer before the last was no longer part of the skill. */
const GOING_TAKES_MS = 5000;

export interface SkillFile {
  readonly file: FileRecord;
  /** Below the skill's folder, written with `/`. */
  readonly name: string;
}

export interface KeptSkill {
  readonly name: string;
  readonly folder: string;
  readonly isGone: boolean;
  /** SKILL.md first. */
  readonly files: readonly SkillFile[];
}

/** A loose file in a `skills` folder is no skill. */
export function folderOfSkill(file: MemoryFile): string | null {
  const folder = skillFolderOf(file);
  return folder === file.path ? null : folder;
}

/** The skills that these files belong to, each once. A named file is part of its skill even if it went alone. */
export function keptSkills(history: HistoryView, ids: readonly Id[]): KeptSkill[] {
  const byFolder = Map.groupBy(ids, (id) => {
    const file = history.files.get(id);
    const folder = folderOfSkill(file);
    if (!folder) throw new Refusal(`${file.path} is not part of a skill.`);
    return folder;
  });
  return Array.from(byFolder, ([folder, named]) => skillIn(history, folder, named));
}

export function skillIn(history: HistoryView, folder: string, named: readonly Id[] = []): KeptSkill {
  const all = history.files.under(folder + path.sep);
  const present = all.filter((file) => file.sha256 !== null);
  const isGone = present.length === 0;
  const members = new Set(isGone ? lastToGo(history, all) : present);
  const files = all
    .filter((file) => members.has(file) || named.includes(file.id))
    .map((file) => ({ file, name: nameBelow(folder, file.path) }))
    .toSorted((a, b) => Number(b.name === SKILL_FILE) - Number(a.name === SKILL_FILE) || a.name.localeCompare(b.name));
  return { name: path.basename(folder), folder, isGone, files };
}

function nameBelow(folder: string, file: string): string {
  return path.relative(folder, file).replaceAll(path.sep, '/');
}

function lastToGo({ versions }: HistoryView, files: readonly FileRecord[]): FileRecord[] {
  const wentAt = (file: FileRecord): number => versions.get(file.latest).at;
  const last = files.reduce((latest, file) => Math.max(latest, wentAt(file)), 0);
  return files.filter((file) => last - wentAt(file) <= GOING_TAKES_MS);
}

/** What the file holds, or held before it was deleted. Null if the history no longer has that. */
export function lastBytes(history: HistoryView, file: Pick<FileRecord, 'id' | 'sha256'>): Uint8Array | null {
  if (file.sha256 !== null) return currentBytes(history, file.id);
  const last = history.versions.ofFile(file.id).find((version) => version.sha256 !== null);
  return history.blobs.get(last?.sha256 ?? null);
}

/** For a copy, which must be whole. */
export function bytesToCopy(history: HistoryView, { file }: SkillFile): Uint8Array {
  const bytes = lastBytes(history, file);
  if (!bytes) throw new Refusal(`The history no longer holds the text of ${file.path}, so the skill was not copied.`);
  return bytes;
}

/** Pictures, fonts and large files, which only the disk has. Hidden files, packages and links are not the skill's own. */
export function filesNotKept({ folder, files }: KeptSkill): string[] {
  const below = (parent: string): string[] =>
    fs.readdirSync(parent, { withFileTypes: true }).flatMap((entry) => {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
      const file = path.join(parent, entry.name);
      if (entry.isDirectory()) return below(file);
      return entry.isFile() ? nameBelow(folder, file) : [];
    });
  const kept = new Set(files.map(({ name }) => name));
  return isFolder(folder) ? below(folder).filter((name) => !kept.has(name)) : [];
}
