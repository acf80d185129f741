/** The flag that narrows an answer to one project. */
import type { Api } from '../../src-shared/api/methods.ts';
import { UsageError } from './command.ts';
import type { Flags } from './command.ts';

/** `--project` without a folder means the current one. */
export function projectFrom({ project }: Flags): string | undefined {
  if (project === '') throw new UsageError('--project takes a folder.');
  if (project === true) return process.cwd();
  return typeof project === 'string' ? project : undefined;
}

export const PROJECT = { '--project [dir]': 'only a folder’s files with its auto memory (default: this folder)' };

/** Without a folder, all of them. */
export async function inProject<Item extends { readonly path: string }>(
  api: Api,
  folder: string | undefined,
  items: readonly Item[],
): Promise<readonly Item[]> {
  if (folder === undefined) return items;
  const files = await api.filesOfProject({ folder });
  const paths = new Set(files.map(({ path }) => path));
  return items.filter(({ path }) => paths.has(path));
}
