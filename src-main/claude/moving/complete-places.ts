/** Works out from bare paths what a source does not state: an export has no places, and a data folder only some. */
import { INDEX_NAME } from '../memory-index.ts';
import { projectKeys } from '../project-key.ts';
import type { OldFile, OldPlaces, OldProject } from './old-places.ts';
import { isSameKey, keyOfMemory, shapeOf } from './shapes.ts';
import type { Shape } from './shapes.ts';
import { Spelling } from './spelling.ts';

/** Folders of Claude and other agents that lie at a fixed place in the home folder. */
const IN_HOME =
  /^(.+?)\/(?:\.claude[^/]*|\.codex|\.gemini|\.config\/[^/]+|Library\/Application Support\/.+|AppData\/.+|Documents\/Claude\/Scheduled)$/;
const USUAL_HOME = /^((?:[a-z]:)?\/(?:Users|home)\/[^/]+|\/root)(?:\/|$)/i;

/** `home` is empty if nothing tells it. A claim that cannot be true, such as a home folder of `/`, is dropped. */
export function completePlaces(stated: Partial<OldPlaces>, allFiles: readonly OldFile[]): OldPlaces {
  const spelling = new Spelling(stated.platform ?? platformOf(allFiles));
  const files = allFiles.filter(({ path }) => !spelling.flawOf(path));
  const shapes = files.flatMap((file) => shapeOf(file, spelling) ?? []);
  const found = (...wanted: Shape[]): string[] =>
    commonestFirst(shapes.filter(({ shape }) => wanted.includes(shape)).map(({ folder }) => folder));
  const proper = (folders: readonly string[]): string[] =>
    distinct(folders, spelling).filter((folder) => spelling.isProper(folder));

  const claimed = [...(stated.configFolders ?? []), ...found('config')];
  const telling = [...claimed, ...found('desktop', 'codex', 'gemini', 'opencode', 'scheduled')];
  const [home = ''] = proper([
    stated.home ?? '',
    ...foldersBy(IN_HOME, telling, spelling),
    ...commonestFirst(
      foldersBy(
        USUAL_HOME,
        files.map(({ path }) => path),
        spelling,
      ),
    ),
  ]);
  // The usual folder is the main one, unless the source says otherwise. Skills alone make it look like a project's.
  const usual = spelling.paths.join(home, '.claude');
  const isUsualUsed = home !== '' && files.some(({ path }) => spelling.below(usual, path));
  const configFolders = proper([...(stated.configFolders ?? []), ...(isUsualUsed ? [usual] : []), ...claimed]).filter(
    (folder) => !spelling.below(folder, home),
  );

  const projectFolders = files
    .filter(({ path }) => !configFolders.some((config) => spelling.below(config, path)))
    .flatMap((file) => shapeOf(file, spelling) ?? [])
    .filter(({ shape }) => shape === 'project')
    .map(({ folder }) => folder);
  const projects = projectsOf(stated.projects ?? [], projectFolders, home, spelling);
  addMemory(projects, files, { home, configFolders }, spelling);
  return {
    ...stated,
    platform: spelling.platform,
    home,
    configFolders,
    desktopRoots: proper([...(stated.desktopRoots ?? []), ...found('desktop')]),
    projects,
  };
}

function platformOf(files: readonly OldFile[]): NodeJS.Platform {
  const platforms = files.map(({ path }): NodeJS.Platform => {
    if (/^[a-z]:[\\/]|^\\\\/i.test(path)) return 'win32';
    return /^\/(?:Users|Volumes)\//.test(path) ? 'darwin' : 'linux';
  });
  return commonestFirst(platforms)[0] ?? 'linux';
}

function commonestFirst<Value>(values: readonly Value[]): Value[] {
  return [...Map.groupBy(values, (value) => value)]
    .toSorted((a, b) => b[1].length - a[1].length)
    .map(([value]) => value);
}

function distinct(folders: readonly string[], spelling: Spelling): string[] {
  return [...Map.groupBy(folders, (folder) => spelling.idOf(folder)).values()].flatMap((same) => same.slice(0, 1));
}

function foldersBy(pattern: RegExp, paths: readonly string[], spelling: Spelling): string[] {
  return paths
    .flatMap((path) => pattern.exec(spelling.namesOf(path).join('/'))?.[1] ?? [])
    .map((folder) => spelling.pathOf(folder.split('/')));
}

/** A folder above a project counts as one too. One below a stated project is part of that. */
function projectsOf(
  stated: readonly OldProject[],
  found: readonly string[],
  home: string,
  spelling: Spelling,
): OldProject[] {
  const projects = new Map<string, OldProject>();
  for (const project of stated) {
    const id = spelling.idOf(project.folder);
    if (spelling.flawOf(project.folder) || projects.has(id)) continue;
    projects.set(id, { ...project, memoryFolders: project.memoryFolders.filter((each) => spelling.isProper(each)) });
  }
  const wide = new Set(spelling.upFrom(home).map((folder) => spelling.idOf(folder)));
  const owners = new Set(projects.keys()).difference(wide);
  for (const folder of distinct(found, spelling)) {
    const id = spelling.idOf(folder);
    if (projects.has(id) || spelling.upFrom(folder).some((each) => owners.has(spelling.idOf(each)))) continue;
    projects.set(id, { folder, remotes: [], memoryFolders: [] });
  }
  return [...projects.values()];
}

/** Each memory folder goes to the project with its key, or to the one that it lies in. Else it stands for its project. */
function addMemory(
  projects: OldProject[],
  files: readonly OldFile[],
  { home, configFolders }: Pick<OldPlaces, 'home' | 'configFolders'>,
  spelling: Spelling,
): void {
  const taken = new Set(projects.flatMap(({ memoryFolders }) => memoryFolders.map((each) => spelling.idOf(each))));
  const keyed = projects
    .toSorted((a, b) => a.folder.length - b.folder.length)
    .map((project) => ({ project, keys: projectKeys(project.folder, spelling.platform) }));
  const folders = new Set(
    [...projects.map(({ folder }) => folder), ...configFolders].map((each) => spelling.idOf(each)),
  );
  const notes = files.filter(({ store }) => store === 'auto-memory');
  const isIndex = ({ path }: OldFile): boolean => spelling.paths.basename(path) === INDEX_NAME;
  for (const note of notes.toSorted(
    (a, b) => Number(isIndex(b)) - Number(isIndex(a)) || a.path.length - b.path.length,
  )) {
    if (spelling.upFrom(note.path).some((each) => taken.has(spelling.idOf(each)))) continue;
    const config = shapeOf(note, spelling)?.folder;
    const names = spelling.namesOf(note.path);
    const folder = spelling.pathOf(names.slice(0, config ? spelling.namesOf(config).length + 3 : -1));
    if (!spelling.isProper(folder) || spelling.below(folder, home) || folders.has(spelling.idOf(folder))) continue;
    taken.add(spelling.idOf(folder));
    const key = config ? keyOfMemory(folder, spelling) : null;
    const owner = key
      ? keyed.find(({ keys }) => keys.some((each) => isSameKey(each, key, spelling)))
      : keyed.findLast(
          ({ project }) =>
            isIndex(note) && spelling.below(project.folder, folder) && !spelling.below(project.folder, home),
        );
    if (!owner) projects.push({ folder, remotes: [], memoryFolders: [folder] });
    else if (key) owner.project.memoryFolders.push(folder);
    else owner.project.memoryFolders.unshift(folder);
  }
}
