/**
 * A project may be a stranger's clone. A link, import or setting in it that leads outside it is followed only to
 * Markdown that Claude would really load. See docs/watching.md.
 */
import path from 'node:path';
import type { Problem } from '../../src-shared/domain/model.ts';
import { SKILL_FILE } from '../../src-shared/domain/skills.ts';
import { STORES } from '../../src-shared/domain/stores.ts';
import { isWithin, readText, realPathOf, signatureOf, statOrNull } from '../system/files.ts';
import { isMarkdownName } from '../system/paths.ts';
import type { Confinement, Layout, Route } from './layout.ts';
import { LARGEST_LOADED } from './loading/markdown.ts';
import { INDEX_NAME, noteOf } from './memory-index.ts';

const RULES = path.join(path.sep, '.claude', 'rules', path.sep);
const PREFERRED_TO_AGENTS = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];

/** A file, or a folder that leads to files, with where it really is. */
export interface Candidate {
  readonly file: string;
  readonly real: string;
  readonly isFolder: boolean;
}

/** Null if it may be read or entered, which it may as soon as one of the routes to it allows that. */
export function whyLeftOut(layout: Layout, candidate: Candidate): Problem | null {
  let first: Problem | null = null;
  for (const route of layout.routesTo(candidate.file)) {
    if (!(candidate.isFolder ? route.leadsOn : route.isMatch)) continue;
    const { confinement } = route.anchor;
    const problem = confinement ? objection(route, confinement, candidate) : null;
    if (!problem) return null;
    first ??= problem;
  }
  return first;
}

function isInProject({ folders }: Confinement, real: string): boolean {
  return folders.some((folder) => isWithin(folder, real) || isWithin(realPathOf(folder), real));
}

function objection(route: Route, confinement: Confinement, candidate: Candidate): Problem | null {
  const { file, real, isFolder } = candidate;
  const isInside = isInProject(confinement, real);
  const isImport = route.anchor.kind === 'imported';
  if (isInside && !isImport) return null;
  const subject = real === file ? 'it is' : `it leads to ${real}, which is`;
  const leftOut = (cause: string): Problem => ({
    path: file,
    message: `This is not kept, because ${subject} ${cause}. If its text was kept before, forget the file.`,
  });
  if (!isInside && route.tree && route.store === 'skills') return objectionToSkill(route.tree, candidate);
  if (!isFolder && !isMarkdownName(real)) return leftOut('not Markdown');
  if (isInside) return null;
  if (route.tree && STORES[route.store].holds === 'notes') return objectionToNotes(route, route.tree, candidate);
  if (route.store === 'other-agents') return leftOut('outside the project, and Claude does not load it');
  if (confinement.isApproved) return null;
  if (STORES[route.store].holds === 'definitions') {
    // A link to one file names it, as a linked CLAUDE.md does. A linked folder may be anybody's documents.
    const isNamed = !isFolder && isInProject(confinement, realPathOf(path.dirname(file)));
    // `.claude` itself may be entered, and each thing in it is judged by itself.
    if (isNamed || (isFolder && !route.tree)) return null;
    return leftOut('in a folder outside the project, whose external imports you have not approved in Claude Code');
  }
  if (isImport || route.tree || file.includes(RULES))
    return leftOut('outside the project, and Claude Code loads that only once you have approved it there');
  if (!isFolder && isIgnoredAgentsFile(route, candidate))
    return leftOut('outside the project, and Claude loads the project’s CLAUDE.md instead');
  return null;
}

function isIgnoredAgentsFile({ anchor }: Route, { file, real }: Candidate): boolean {
  if (path.basename(file) !== 'AGENTS.md') return false;
  const preferred = PREFERRED_TO_AGENTS.map((name) => path.join(anchor.path, name));
  const present = preferred.filter((each) => statOrNull(each)?.size);
  return present.length > 0 && !present.some((each) => realPathOf(each) === real);
}

/** Claude loads a memory folder's index, and reads the notes that it lists. The rest may be anybody's documents. */
function objectionToNotes({ store, anchor }: Route, tree: string, { file, real, isFolder }: Candidate): Problem | null {
  const [agent = ''] = path.relative(tree, file).split(path.sep);
  const notebook = STORES[store].indexCut === 'agent' ? path.join(tree, agent) : tree;
  const index = path.join(notebook, INDEX_NAME);
  if (isFolder ? file === notebook : file === index) return null;
  const realNotebook = realPathOf(notebook);
  if (!isWithin(realNotebook, real) || file === notebook) {
    const folder = file === notebook ? tree : file;
    return {
      path: folder,
      message: 'This leads outside the project, to files that Claude does not load. They are not kept.',
    };
  }
  const listed = listedIn(index);
  if (listed && (anchor.confinement?.isLocalChoice || listed.has(file))) return null;
  return {
    path: notebook,
    message: `A project keeps memory outside itself, in ${realNotebook}. Only its ${INDEX_NAME} and the notes that it lists are kept.`,
  };
}

/** Claude loads a skill's SKILL.md, and reads the Markdown in the skill that this links to. */
function objectionToSkill(skills: string, { file, real, isFolder }: Candidate): Problem | null {
  const [name = ''] = path.relative(skills, file).split(path.sep);
  const skill = path.join(skills, name);
  const main = path.join(skill, SKILL_FILE);
  if (isFolder && file === skill) return null;
  if (isFolder || isMarkdownName(real)) {
    if (file === main) return null;
    if (isMarkdownName(realPathOf(main)) && isWithin(realPathOf(skill), real) && listedIn(main)?.has(file)) return null;
  }
  return {
    path: skill,
    message: `This skill leads outside the project. Of what is outside, only its ${SKILL_FILE} and the Markdown that this links to are kept.`,
  };
}

/** A walk asks about one folder's notes in a row. */
let latest: { readonly key: string; readonly listed: ReadonlySet<string> } | null = null;

/** The notes that an index links to, and the folders on the way to them. Null if there is no index. */
function listedIn(index: string): ReadonlySet<string> | null {
  const stats = statOrNull(index);
  if (!stats) return null;
  const key = `${signatureOf(stats)}:${index}`;
  if (latest?.key === key) return latest.listed;
  const listed = new Set<string>();
  for (const text of readText(index, LARGEST_LOADED)?.split('\n') ?? []) {
    let step = noteOf({ text }, index);
    while (step && !listed.has(step)) {
      listed.add(step);
      step = path.dirname(step);
    }
  }
  latest = { key, listed };
  return listed;
}
