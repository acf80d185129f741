/** Gives each memory file the name and the project by which a person knows it. */

import path from 'node:path';
import { SKILL_FILE } from '../../src-shared/domain/skills.ts';
import { STORES } from '../../src-shared/domain/stores.ts';
import { isWithin } from '../system/files.ts';
import type { Machine } from '../system/machine.ts';
import { keyNamerFor } from './key-names.ts';
import type { KnownLocations } from './known-locations.ts';
import type { KnownSessions } from './known-sessions.ts';
import { rootOf } from './layout.ts';
import type { Place } from './layout.ts';
import { projectKeys } from './project-key.ts';

export interface ProjectName {
  /** The project's folder, or else the folder of its memory. */
  readonly key: string;
  readonly name: string;
  readonly product: 'code' | 'cowork';
  readonly folder: string | null;
}

export interface FileName {
  readonly name: string;
  readonly project: ProjectName | null;
}

export type Namer = (file: string, place: Place) => FileName;

export function shortPath(file: string, home: string): string {
  return isWithin(home, file) ? `~${file.slice(home.length)}` : file;
}

const OTHER_AGENTS: Partial<Record<Place['anchor']['kind'], string>> = {
  codex: 'Codex',
  gemini: 'Gemini CLI',
  opencode: 'OpenCode',
};

/** A skill, subagent, command or scheduled task is known by its own name. `where` tells it from its namesakes. */
function definitionName(file: string, { store, folder, segments }: Place, where: string): string {
  const below = path.relative(folder, file).split(path.sep);
  if (store === 'scheduled-tasks') return `Scheduled task “${segments.at(-2)}”${where}`;
  if (store === 'skills') {
    const part = below.slice(1).join('/');
    return `Skill “${below[0]}”${where}${part === SKILL_FILE ? '' : ` · ${part}`}`;
  }
  const command = path.basename(folder) === 'output-styles' ? 'Output style' : 'Command';
  return `${store === 'agents' ? 'Subagent' : command} “${below.join('/').replace(/\.md$/i, '')}”${where}`;
}

/** True to the locations as they are now; make a new one when their revision changes. */
export function namerFor(machine: Machine, locations: KnownLocations, sessions: KnownSessions): Namer {
  const { home, platform } = machine;
  // On Windows the drive letter's case varies with the launcher.
  const comparable = (key: string): string => (platform === 'linux' ? key : key.toLowerCase());
  const byKey = new Map<string, string>();
  const roots = new Set(Array.from(locations.folders.all.values(), (known) => known.root));
  for (const folder of [...locations.folders.all.keys(), ...roots])
    for (const key of projectKeys(folder, platform)) byKey.set(comparable(key), folder);
  const nameOfKey = keyNamerFor(machine);
  const namesakes = Map.groupBy(roots, (root) => path.basename(root));

  const codeProject = (folder: string): ProjectName => {
    const root = locations.folders.all.get(folder)?.root ?? folder;
    const base = path.basename(root) || root;
    const name = (namesakes.get(base)?.length ?? 0) > 1 ? `${base} (${path.basename(path.dirname(root))})` : base;
    return { key: root, name: root === home ? 'Home folder' : name, product: 'code', folder: root };
  };

  const whichConfig = (config: string): string =>
    config === locations.configFolders[0] ? '' : ` in ${shortPath(config, home)}`;

  const ofDefinition = (file: string, place: Place): FileName => {
    const { kind, path: anchor } = place.anchor;
    const project = kind === 'project' ? codeProject(anchor) : null;
    let where = '';
    if (kind === 'config') where = whichConfig(anchor);
    else if (kind === 'cowork') where = ' of a Cowork task';
    else if (project && project.key !== anchor) where = ` in ${path.basename(anchor)}`;
    return { name: definitionName(file, place, where), project };
  };

  const inConfig = ({ anchor, segments }: Place): FileName => {
    const [top, key = ''] = segments;
    const where = whichConfig(anchor.path);
    if (top !== 'projects')
      return { name: top === 'CLAUDE.md' ? `Your CLAUDE.md${where}` : segments.join('/'), project: null };
    const folder = byKey.get(comparable(key));
    const project: ProjectName = folder
      ? codeProject(folder)
      : { key: path.join(anchor.path, top, key), name: nameOfKey(key), product: 'code', folder: null };
    return { name: segments.slice(3).join('/'), project };
  };

  const inCowork = (file: string, { store, segments, folder }: Place): FileName => {
    const { fileName, holds } = STORES[store];
    if (fileName) return { name: fileName, project: null };
    if (holds === 'copies') {
      const { title } = sessions.cowork.rememberedOfCopy(file);
      return { name: title ? `Copy in “${title}”` : 'Copy in an untitled task', project: null };
    }
    const name = path.relative(folder, file);
    if (segments[2] !== 'spaces')
      return { name: `${segments[2] === 'agent' ? 'Dispatch' : 'Cowork'} · ${name}`, project: null };
    const key = path.dirname(folder);
    const spaceName = locations.spaceNames.all.get(key) ?? `Cowork project ${path.basename(key).slice(0, 8)}`;
    return { name, project: { key, name: spaceName, product: 'cowork', folder: null } };
  };

  return (file, place) => {
    const { kind, path: anchor } = place.anchor;
    if (STORES[place.store].holds === 'definitions') return ofDefinition(file, place);
    if (kind === 'gemini' && place.segments[0] === 'tmp')
      return {
        name: `Gemini CLI’s memory of ${place.segments[1]} · ${place.segments.slice(3).join('/')}`,
        project: null,
      };
    if (OTHER_AGENTS[kind]) return { name: `${OTHER_AGENTS[kind]}’s ${path.basename(file)}`, project: null };
    if (kind === 'config') return inConfig(place);
    if (kind === 'cowork') return inCowork(file, place);
    if (kind === 'memory') {
      const owner = locations.memoryFolders.all.get(anchor)?.project;
      return { name: place.segments.join('/'), project: owner ? codeProject(owner) : null };
    }
    const root = rootOf(place);
    if (!locations.folders.all.has(root) && !roots.has(root)) return { name: shortPath(file, home), project: null };
    const project = codeProject(root);
    if (isWithin(project.key, file)) return { name: path.relative(project.key, file), project };
    return { name: isWithin(root, file) ? path.relative(path.dirname(root), file) : shortPath(file, home), project };
  };
}
