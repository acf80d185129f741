/** Where a project whose memory is stranded may be now. */
import path from 'node:path';
import type { NewPlace } from '../../src-shared/api/doctor.ts';
import { areSimilarNames } from '../../src-shared/text/names.ts';
import { shortPath } from '../claude/naming.ts';
import { projectKey } from '../claude/project-key.ts';
import type { RepairContext } from '../repair/context.ts';
import { isFolder, isWithin, namesIn, sha256 } from '../system/files.ts';
import type { Whereabouts } from './whereabouts.ts';

const MOST_SUGGESTED = 4;

export interface Suggestion {
  readonly folder: string;
  readonly reason: string;
}

export function placeAt({ machine }: RepairContext, folder: string): NewPlace {
  return { id: sha256(Buffer.from(folder)), folder: shortPath(folder, machine.home) };
}

/** The likeliest first. */
export function suggestionsFor(
  { history, machine }: RepairContext,
  where: Whereabouts,
  memory: string,
  { gone, rekeyed }: { readonly gone?: string; readonly rekeyed?: string },
): Suggestion[] {
  if (rekeyed) return [{ folder: rekeyed, reason: 'The same project, which now reads another memory folder.' }];
  const because = (reason: string, folders: readonly string[]): Suggestion[] =>
    folders.map((folder) => ({ folder, reason }));
  if (!gone) {
    const key = path.basename(path.dirname(memory));
    const namesakes = where.live.filter(
      (folder) => /\w/.test(path.basename(folder)) && key.endsWith(projectKey(`/${path.basename(folder)}`)),
    );
    return because('It has the same name.', namesakes.slice(0, MOST_SUGGESTED));
  }

  const [name, parent] = [path.basename(gone), path.dirname(gone)];
  const siblings = namesIn(parent)
    .filter((each) => !each.startsWith('.'))
    .map((each) => path.join(parent, each));
  const parents = new Set([machine.home, ...where.live.map((folder) => path.dirname(folder)), ...siblings]);
  const instructions = history.files.at(path.join(gone, 'CLAUDE.md'));
  const last = instructions && history.versions.ofFile(instructions.id, undefined, 2).find((version) => version.sha256);
  const hasSame = (folder: string): boolean =>
    history.files.at(path.join(folder, 'CLAUDE.md'))?.sha256 === last?.sha256;
  const all = [
    ...because('It has the same CLAUDE.md.', last ? where.live.filter(hasSame) : []),
    ...because(
      'It has the same name.',
      Array.from(parents, (each) => path.join(each, name)),
    ),
    ...because(
      'It is close by, with a similar name.',
      siblings.filter((each) => areSimilarNames(name, path.basename(each))),
    ),
    ...because(
      'It is a project with a similar name.',
      where.live.filter((each) => !isWithin(each, gone) && areSimilarNames(name, path.basename(each))),
    ),
  ];
  const firsts = Array.from(Map.groupBy(all, ({ folder }) => folder).values()).flatMap(([first]) => first ?? []);
  return firsts.filter(({ folder }) => isFolder(folder)).slice(0, MOST_SUGGESTED);
}
