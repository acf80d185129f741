/** The plugin's folder in one of Claude Code's folders. A receipt in it says which files are Stillkept's. */
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { PLUGIN_NAME } from '../../../src-shared/plugin/names.ts';
import { ancestorsOf, isGone, isWithin, namesIn, readText, realPathOf, statOrNull } from '../../system/files.ts';
import { parseObject } from '../../system/json.ts';

/** Claude Code takes the folder for a plugin once this file is there, so it is written last and removed first. */
export const MANIFEST = '.claude-plugin/plugin.json';
const RECEIPT = '.stillkept.json';

const receiptSchema = z.object({
  dataFolder: z.string(),
  connectedAt: z.number(),
  /** Every plugin folder that was written, so that one which the user has deleted is not taken for a new one. */
  places: z.array(z.string()),
  files: z.array(z.string()),
  madeSkillsFolder: z.boolean(),
});
export type Receipt = z.infer<typeof receiptSchema>;

/** A null text removes the file. */
export interface FileChange {
  readonly path: string;
  readonly before: string | null;
  readonly after: string | null;
}

export function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function pluginFolderIn(configFolder: string): string {
  return path.join(configFolder, 'skills', PLUGIN_NAME);
}

export function receiptIn(folder: string): Receipt | undefined {
  return receiptSchema.safeParse(parseObject(readText(path.join(folder, RECEIPT)))).data;
}

export function holdsPlugin(folder: string): boolean {
  return receiptIn(folder) !== undefined && !isGone(path.join(folder, MANIFEST));
}

export function belongsToOthers(folder: string): boolean {
  if (isGone(folder) || receiptIn(folder)) return false;
  const isRealFolder = statOrNull(folder, { follow: false })?.isDirectory();
  return !isRealFolder || namesIn(folder).some((name) => !name.startsWith(RECEIPT));
}

export function changesToInstall(
  folder: string,
  files: Readonly<Record<string, string>>,
  facts: Omit<Receipt, 'files' | 'madeSkillsFolder'>,
): FileChange[] {
  const old = receiptIn(folder);
  const names = Object.keys(files).toSorted((a, b) => Number(a === MANIFEST) - Number(b === MANIFEST));
  const madeSkillsFolder = old?.madeSkillsFolder ?? isGone(path.dirname(folder));
  const outdated = old?.files.filter((name) => !names.includes(name)) ?? [];
  return [
    ...outdated.flatMap((name) => change(folder, name, null)),
    ...change(folder, RECEIPT, asJson({ ...facts, files: names, madeSkillsFolder })),
    ...names.flatMap((name) => change(folder, name, files[name] ?? null)),
  ];
}

export function changesToRemove(folder: string): FileChange[] {
  const receipt = receiptIn(folder);
  if (!receipt) return [];
  const ours = [...receipt.files, RECEIPT].map((name) => path.join(folder, name));
  const hasOthersFiles = fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .some((entry) => !entry.isDirectory() && !ours.includes(path.join(entry.parentPath, entry.name)));
  // The receipt stays beside what others have added, or connecting again would be refused.
  const emptied = hasOthersFiles ? asJson({ ...receipt, files: [] }) : null;
  return [
    ...receipt.files.toReversed().flatMap((name) => change(folder, name, null)),
    ...change(folder, RECEIPT, emptied),
  ];
}

function change(folder: string, name: string, after: string | null): FileChange[] {
  const file = path.join(folder, name);
  // Neither a link nor an edited receipt may lead out of the folder.
  if (!isWithin(realPathOf(folder), realPathOf(path.dirname(file)))) return [];
  const before = readText(file);
  return before === after ? [] : [{ path: file, before, after }];
}

export function applyChanges(folder: string, changes: readonly FileChange[]): void {
  const outermost = receiptIn(folder)?.madeSkillsFolder ? path.dirname(folder) : folder;
  for (const { path: file, after } of changes) {
    if (after === null) remove(file, outermost);
    else replace(file, after);
  }
}

function replace(file: string, text: string): void {
  const temporary = `${file}.tmp`;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  try {
    fs.writeFileSync(temporary, text, { flush: true });
    fs.renameSync(temporary, file);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** With the folders that this leaves empty, up to `outermost`. */
function remove(file: string, outermost: string): void {
  fs.rmSync(file, { force: true });
  for (const folder of ancestorsOf(file).filter((each) => isWithin(outermost, each))) {
    if (namesIn(folder).length > 0 || statOrNull(folder, { follow: false })?.isSymbolicLink()) return;
    fs.rmdirSync(folder);
  }
}
