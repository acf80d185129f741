/** Whether a path is a kept file, as far as one session can tell without the history and without a scan. */
import path from 'node:path';
import type { PathList } from '../../src-shared/domain/settings.ts';
import type { Store } from '../../src-shared/domain/stores.ts';
import { dataFolder, SETTINGS_FILE } from '../system/data-folder.ts';
import { ancestorsOf, isWithin, namesIn, readText, realPathOf } from '../system/files.ts';
import { asList, asText, parseObject } from '../system/json.ts';
import type { Machine } from '../system/machine.ts';
import { resolvePath } from '../system/paths.ts';
import { customMemoryFolder } from './custom-memory.ts';
import { Layout } from './layout.ts';
import type { Anchor } from './layout.ts';
import { memoryRootOf, projectKey } from './project-key.ts';
import { configFolder, desktopRoots, otherAgentsFolders, scheduledFolders, SESSIONS_FOLDER } from './roots.ts';

/** Settings and links can change while a session runs. */
const FRESH_MS = 5000;
/** What people link to a folder of dotfiles, below Claude's folder or a project's `.claude`. */
const OFTEN_LINKED = ['', 'CLAUDE.md', 'rules', 'agent-memory', 'skills', 'agents', 'commands'];

export interface KeptPath {
  /** As the history spells it, which may lead through a link. */
  readonly path: string;
  readonly store: Store;
}

interface Places {
  readonly at: number;
  readonly anchors: readonly Anchor[];
  readonly retired: readonly string[];
  readonly links: readonly { readonly link: string; readonly target: string }[];
}

/** Imports are not followed, and any folder counts as a project. */
export class KeptPaths {
  readonly #machine: Machine;
  readonly #folder: string;
  #places: Places | null = null;

  /** `folder` is where the session was started. */
  constructor(machine: Machine, folder: string) {
    this.#machine = machine;
    this.#folder = folder;
  }

  /** The file need not exist. */
  find(file: string): KeptPath | null {
    if (!this.#places || performance.now() - this.#places.at > FRESH_MS) {
      this.#places = placesFor(this.#machine, this.#folder);
    }
    const { anchors, retired, links } = this.#places;
    const named = resolvePath(file);
    const real = realPathOf(named);
    const throughLinks = links
      .filter(({ target }) => isWithin(target, real))
      .map(({ link, target }) => path.join(link, path.relative(target, real)));
    for (const spelling of new Set([named, ...throughLinks, real])) {
      if (retired.some((folder) => isWithin(folder, spelling))) return null;
      const projects = ancestorsOf(spelling)
        .filter(mayBeProject)
        .map((folder): Anchor => ({ kind: 'project', path: folder }));
      const session: Anchor = { kind: 'project', path: this.#folder };
      const place = new Layout([...anchors, session, ...projects], this.#machine.platform).placeOf(spelling);
      if (place) return { path: spelling, store: place.store };
    }
    return null;
  }
}

/** Claude Code puts its worktrees below a project's `.claude`. */
function mayBeProject(folder: string): boolean {
  const names = folder.split(path.sep);
  return !names.some((name, i) => name === 'node_modules' || (name === '.claude' && names[i + 1] !== 'worktrees'));
}

function placesFor(machine: Machine, folder: string): Places {
  // `SettingsFile` would bring its schema library into every session's server.
  const settings = parseObject(readText(path.join(dataFolder(machine), SETTINGS_FILE)));
  const listed = (name: PathList): string[] =>
    asList(settings?.[name])
      .flatMap((each) => asText(each) ?? [])
      .map((each) => resolvePath(each));
  const config = configFolder(machine);
  const root = memoryRootOf(folder);
  const usualMemory = (project: string): string =>
    path.join(config, 'projects', projectKey(project, machine.platform), 'memory');
  const claudeFolders = [...new Set([config, path.join(folder, '.claude'), path.join(root, '.claude')])];
  const below = (folders: readonly string[], names: readonly string[]): string[] =>
    folders.flatMap((each) => names.map((name) => path.join(each, name)));
  const customMemory = below(claudeFolders, ['settings.json', 'settings.local.json'])
    .flatMap((file) => customMemoryFolder(file, machine.home) ?? [])
    .filter((each) => !isWithin(each, machine.home));
  const anchorsOf = (kind: Anchor['kind'], paths: readonly string[]): Anchor[] =>
    paths.map((each) => ({ kind, path: each }));
  const { codex, gemini, opencode } = otherAgentsFolders(machine);
  const skills = path.join(config, 'skills');
  const mayBeLinks = [
    ...below(claudeFolders, OFTEN_LINKED),
    ...below([skills], namesIn(skills)),
    ...below([folder, root], ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md']),
    ...below([usualMemory(root), ...customMemory], ['', 'MEMORY.md']),
    ...listed('chosenFiles'),
  ];
  return {
    at: performance.now(),
    anchors: [
      ...anchorsOf('config', [config, ...listed('extraConfigFolders')]),
      ...anchorsOf('memory', customMemory),
      ...anchorsOf('cowork', below([...desktopRoots(machine), ...listed('extraDesktopFolders')], [SESSIONS_FOLDER])),
      ...anchorsOf('scheduled', scheduledFolders(machine)),
      ...anchorsOf('chosen', listed('chosenFiles')),
      { kind: 'codex', path: codex },
      { kind: 'gemini', path: gemini },
      { kind: 'opencode', path: opencode },
    ],
    retired: listed('retiredProjects').flatMap((project) => [project, usualMemory(project)]),
    links: [...new Set(mayBeLinks)]
      .map((link) => ({ link, target: realPathOf(link) }))
      .filter(({ link, target }) => link !== target),
  };
}
