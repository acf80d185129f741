/** Subagents' notebooks that their subagent does not read: split by a start in a subfolder, or left by a rename or a new scope. */
import path from 'node:path';
import { areSimilarNames } from '../../src-shared/text/names.ts';
import { filesUnder } from '../claude/loading/rules.ts';
import { shortPath } from '../claude/naming.ts';
import { checkoutOf } from '../claude/project-key.ts';
import { subagentNotebookAt } from '../claude/subagent-notebook.ts';
import type { SubagentNotebook } from '../claude/subagent-notebook.ts';
import type { RepairContext } from '../repair/context.ts';
import { fieldOf } from '../repair/formats/index-entry.ts';
import { textFileOf } from '../repair/formats/text-file.ts';
import { ancestorsOf, isWithin, namesIn, readRegular } from '../system/files.ts';
import type { Fault } from './finding.ts';
import type { Notebook } from './notebooks.ts';
import { placeAt } from './suggestions.ts';
import type { Suggestion } from './suggestions.ts';

const MOST_VERSIONS_READ = 20;

interface Definition {
  readonly file: string;
  readonly name: string;
  /** The scope that its `memory` field names. */
  readonly memory: string | null;
}

interface Separation extends Pick<Fault, 'title' | 'cause' | 'advice'> {
  readonly suggestions: readonly Suggestion[];
}

export function separationOf(context: RepairContext, folder: string): Separation | null {
  const notebook = subagentNotebookAt(folder, context.locations.configFolders);
  return notebook && (splitOf(context, notebook) ?? newScopeOf(context, notebook) ?? renameOf(context, notebook));
}

export function separationFault(
  context: RepairContext,
  { folder, index, notes }: Notebook,
  found: Separation,
): Fault[] {
  const near = index ?? notes[0];
  if (!near) return [];
  const { suggestions, ...words } = found;
  const places = suggestions.map(({ folder: to, reason }) => ({ ...placeAt(context, to), reason }));
  const stranded = { file: near.id, suggestions: places };
  return [{ ...words, check: 'orphaned-memory', path: folder, name: path.basename(folder), near, stranded }];
}

/** A subfolder that defines the subagent itself, or has its only notebook, is where the notebook belongs. */
function splitOf({ machine, locations }: RepairContext, { name, project, shelf }: SubagentNotebook): Separation | null {
  const defines = (folder: string): boolean =>
    definitionsIn(path.join(folder, '.claude')).some((each) => each.name === name);
  if (!project || defines(project)) return null;
  const above = ancestorsOf(project).filter((each) => !isWithin(each, machine.home));
  const top = checkoutOf(project) ?? above.find(defines);
  if (!top || top === project || isWithin(top, machine.home)) return null;
  const hasNotebook = (folder: string): boolean =>
    namesIn(path.join(folder, '.claude', path.basename(shelf), name)).length > 0;
  const others = [top, ...locations.folders.all.keys()].filter((each) => each !== project && isWithin(top, each));
  if (!others.some((each) => checkoutOf(each) === checkoutOf(top) && hasNotebook(each))) return null;
  return {
    title: 'A subagent’s notes are split',
    cause: `Claude was started in ${path.relative(top, project)}, so the subagent “${name}” began a separate notebook there. It does not see these notes when Claude starts in ${shortPath(top, machine.home)}.`,
    advice: 'Copy the notes into the project’s own notebook, and start Claude in the project’s top folder.',
    suggestions: [{ folder: top, reason: 'The project’s top folder.' }],
  };
}

function definitionsFor({ locations }: RepairContext, project: string | null): Definition[] {
  const projects = project ? [project, ...ancestorsOf(project)] : [...locations.folders.all.keys()];
  const homes = new Set([...projects.map((each) => path.join(each, '.claude')), ...locations.configFolders]);
  return [...homes].flatMap(definitionsIn);
}

/** The nearest definition is the one that counts. */
function newScopeOf(context: RepairContext, { name, project, scope }: SubagentNotebook): Separation | null {
  const definitions = definitionsFor(context, project).filter((each) => each.name === name);
  const memory = definitions[0]?.memory ?? '';
  if (!['user', 'project', 'local'].includes(memory) || definitions.some((each) => each.memory === scope)) return null;
  const { configFolders, folders } = context.locations;
  const defines = (folder: string): boolean =>
    definitions.some(({ file }) => isWithin(path.join(folder, '.claude'), file));
  const projects = project ? [project] : [...folders.all.keys()].filter(defines);
  const holders = memory === 'user' ? configFolders.slice(0, 1) : projects.map((each) => path.join(each, '.claude'));
  const shelf = memory === 'local' ? 'agent-memory-local' : 'agent-memory';
  return {
    title: 'A subagent’s notes were left behind',
    cause: `The subagent “${name}” has “memory: ${memory}” now, so it keeps its notes in another folder.`,
    advice: `Copy the notes there, or change it back to “memory: ${scope}”.`,
    suggestions: holders.map((each) => ({ folder: path.join(each, shelf, name), reason: 'Where it reads now.' })),
  };
}

/** A plugin or a flag can define a subagent too, so a missing definition alone proves nothing. */
function renameOf(context: RepairContext, { name, project, shelf, scope }: SubagentNotebook): Separation | null {
  const definitions = definitionsFor(context, project);
  if (definitions.some((each) => each.name === name)) return null;
  const sameScope = definitions.filter((each) => each.memory === scope);
  const heirs = new Set(sameScope.filter((each) => wasCalled(context, each, name)).map((each) => each.name));
  // Without such a trace: the project has one notebook with no subagent, and one subagent with no notebook.
  const ownerless = namesIn(shelf).filter((each) => !definitions.some((definition) => definition.name === each));
  const [newcomer, ...others] = sameScope.filter(
    (each) => project && isWithin(project, each.file) && namesIn(path.join(shelf, each.name)).length === 0,
  );
  if (heirs.size === 0 && newcomer && others.length === 0 && ownerless.length === 1) heirs.add(newcomer.name);
  if (heirs.size === 0) return null;
  return {
    title: 'A subagent’s notes were left behind',
    cause: `No subagent is called “${name}” now. A subagent finds its notes by its name, so they do not follow a rename.`,
    advice: 'If the subagent was renamed, copy the notes to its new name.',
    suggestions: Array.from(heirs, (heir) => ({ folder: path.join(shelf, heir), reason: `The subagent “${heir}”.` })),
  };
}

function definitionsIn(claudeFolder: string): Definition[] {
  return filesUnder(path.join(claudeFolder, 'agents')).flatMap((file) => {
    const reading = file.endsWith('.md') ? readRegular(file) : null;
    if (reading?.state !== 'read') return [];
    const { lines } = textFileOf(reading.bytes);
    const name = fieldOf(lines, 'name');
    // The name becomes a folder's, so it must not lead anywhere else.
    return name && /^[^./\\][^/\\]*$/.test(name) ? { file, name, memory: fieldOf(lines, 'memory') } : [];
  });
}

function wasCalled({ history }: RepairContext, { file, name: now }: Definition, name: string): boolean {
  if (path.basename(file, '.md') === name || areSimilarNames(now, name)) return true;
  const kept = history.files.at(file);
  const versions = kept ? history.versions.ofFile(kept.id, undefined, MOST_VERSIONS_READ) : [];
  return versions.some(
    ({ sha256 }) => sha256 && fieldOf(textFileOf(history.blobs.find(sha256)).lines, 'name') === name,
  );
}
