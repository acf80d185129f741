/** The repairs that the check-up offers. Each looks again at what is on disk now. */
import path from 'node:path';
import type { Fix } from '../../src-shared/api/fixes.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { isMarkdown, STORES } from '../../src-shared/domain/stores.ts';
import { decode, encode } from '../../src-shared/text/encoding.ts';
import { cutIndex } from '../claude/loading/index-cut.ts';
import { loadsFor } from '../claude/loading/loads.ts';
import type { FileRecord } from '../history/files.ts';
import type { RepairContext } from '../repair/context.ts';
import { entryFor } from '../repair/formats/index-entry.ts';
import { isEntryFor, linksIn, replaceLinks } from '../repair/formats/links.ts';
import { append, bytesOf, rewrite, textFileOf } from '../repair/formats/text-file.ts';
import type { Plan } from '../repair/plan.ts';
import { withLinesFrom } from '../repair/planners/bring-back.ts';
import { planShrinkIndex } from '../repair/planners/shrink-index.ts';
import { inspectTarget } from '../repair/target.ts';
import type { Target } from '../repair/target.ts';
import { findSecrets } from '../secrets/secrets.ts';
import { isFolder, realPathOf } from '../system/files.ts';
import { Refusal } from '../system/refusal.ts';
import { storedBytes } from './contents.ts';
import { importerFor } from './launch-checks.ts';
import { deadLinks, lastVersionAt, notebookOf, notebooksOf, present, unlistedNotes } from './notebooks.ts';
import type { Notebook } from './notebooks.ts';
import { syncCopies } from './sync-copies.ts';

const PLACEHOLDER = '<key removed>';
const CHANGED = 'Things have changed since the check-up, so nothing was written. Check again.';

type Planner = (context: RepairContext, file: FileRecord) => Omit<Plan, 'kind'>;

const PLANNERS: Readonly<Record<Fix, Planner>> = {
  shrink: (context, file) => planShrinkIndex(context, indexOf(context, notebookOf(context, file)).path),
  'bring-back': bringBack,
  'drop-links': dropLinks,
  'list-note': (context, file) => listNotes(context, file, (note) => note.id === file.id),
  'list-notes': (context, file) => listNotes(context, file, () => true),
  'utf-8': saveAsUtf8,
  'remove-secrets': removeSecrets,
  'import-agents': importAgents,
  'merge-copy': mergeCopy,
};

export function planFix(context: RepairContext, fix: Fix, ids: readonly Id[]): Plan {
  const files = ids.map((id) => context.history.files.get(id));
  // Notes of one folder go onto one list, which can be written only once.
  const plans =
    fix === 'list-note' && files.length > 1
      ? notebooksOf(context, files).flatMap(({ notes }) =>
          notes.slice(0, 1).map((first) => listNotes(context, first, (note) => ids.includes(note.id))),
        )
      : files.map((file) => PLANNERS[fix](context, file));
  return {
    ...plans[0],
    kind: fix === 'list-note' && files.length > 1 ? 'list-notes' : fix,
    writes: plans.flatMap(({ writes }) => writes),
    warnings: [...new Set(plans.flatMap(({ warnings = [] }) => warnings))],
  };
}

function existing(context: RepairContext, file: string | null | undefined): Target & { bytes: Uint8Array } {
  const target = file ? inspectTarget(context, file) : null;
  if (!target?.bytes) throw new Refusal(CHANGED);
  return { ...target, bytes: target.bytes };
}

function indexOf(context: RepairContext, notebook: Notebook): Target {
  return existing(context, notebook.index?.path);
}

function bringBack(context: RepairContext, file: FileRecord): Omit<Plan, 'kind'> {
  const notebook = notebookOf(context, file);
  const dead = deadLinks(context, notebook, textFileOf(indexOf(context, notebook).bytes).lines).flat();
  const writes = dead
    .flatMap((link) => lastVersionAt(context, link) ?? [])
    .map((note) => ({ target: inspectTarget(context, note.path), bytes: context.history.blobs.get(note.sha256) }))
    .filter(({ target }) => !target.bytes);
  const holdsKey = writes.some(({ bytes }) => findSecrets(textFileOf(bytes).text).length > 0);
  return { writes, warnings: holdsKey ? ['A note that comes back holds a key or token.'] : [] };
}

/** An entry for a missing note goes. A line that says more keeps its words, and loses only the link. */
function dropLinks(context: RepairContext, file: FileRecord): Omit<Plan, 'kind'> {
  const notebook = notebookOf(context, file);
  const target = indexOf(context, notebook);
  const index = textFileOf(target.bytes);
  const [all, dead] = [linksIn(index.lines, notebook.folder), deadLinks(context, notebook, index.lines)];
  const lines = index.lines.flatMap((line, i) => {
    const links = dead[i] ?? [];
    const isEntry = links[0] && all[i]?.length === 1 && isEntryFor(line, links[0]);
    return isEntry && !/^\s+\S/.test(index.lines[i + 1] ?? '') ? [] : replaceLinks(line, links, (link) => link.title);
  });
  return { writes: dead.flat().length > 0 ? [rewrite(target, bytesOf(lines, index))] : [] };
}

function listNotes(
  context: RepairContext,
  file: FileRecord,
  isWanted: (note: FileRecord) => boolean,
): Omit<Plan, 'kind'> {
  const { history } = context;
  const notebook = notebookOf(context, file);
  const index = indexOf(context, notebook);
  const copies = new Set(syncCopies(history, [...notebook.notes, notebook.index ?? file]).map((copy) => copy.path));
  const entries = unlistedNotes(context, notebook)
    .filter((note) => isWanted(note) && !copies.has(note.path))
    .map((note) => entryFor(notebook.folder, note.path, textFileOf(storedBytes(history, note)).lines))
    .filter((entry) => !textFileOf(index.bytes).text.includes(entry));
  if (entries.length === 0) return { writes: [] };
  const write = append(index, entries);
  const overflows = write.bytes && cutIndex(write.bytes, STORES[file.store].indexCut ?? 'auto').limit;
  const warning = 'The list will be longer than Claude loads. The check-up can then move its older entries.';
  return { writes: [write], warnings: overflows ? [warning] : [] };
}

function saveAsUtf8(context: RepairContext, file: FileRecord): Omit<Plan, 'kind'> {
  const target = existing(context, file.path);
  const { text, lines, encoding, damaged } = textFileOf(target.bytes);
  if (encoding === 'utf-8' || damaged) return { writes: [] };
  const sample = lines.find((line) => /[^\p{ASCII}]/u.test(line) && findSecrets(line).length === 0) ?? '';
  const guess = `The file does not say which code page it is in, so it is read as Western. Check that this reads right: ${sample.slice(0, 200)}`;
  return { writes: [rewrite(target, Buffer.from(text))], warnings: encoding === 'legacy' ? [guess] : [] };
}

export function removeSecrets(
  context: RepairContext,
  file: FileRecord,
  isWanted: (key: string) => boolean = () => true,
): Omit<Plan, 'kind'> {
  if (!isMarkdown(file)) throw new Refusal('Remove the key from the project’s instructions in the Claude app.');
  const target = existing(context, file.path);
  const replaced = (text: string): string =>
    findSecrets(text)
      .filter(({ start, end }) => isWanted(text.slice(start, end)))
      .reduceRight((rest, { start, end }) => rest.slice(0, start) + PLACEHOLDER + rest.slice(end), text);
  const decoded = decode(target.bytes);
  // Keys are ASCII, so a file in an unknown code page is changed byte for byte.
  const bytes =
    decoded.encoding === 'legacy'
      ? Buffer.from(replaced(Buffer.from(target.bytes).toString('latin1')), 'latin1')
      : encode(replaced(decoded.text), decoded);
  return { writes: [rewrite(target, bytes)] };
}

function importAgents(context: RepairContext, file: FileRecord): Omit<Plan, 'kind'> {
  const folder = path.dirname(file.path);
  if (!isFolder(folder)) throw new Refusal(CHANGED);
  const { skipped } = loadsFor(context.machine, folder, { subfolders: false });
  const agents = skipped.find(
    (each) => each.reason === 'agents-md-suppressed' && realPathOf(each.path) === file.realPath,
  );
  if (!agents) return { writes: [] };
  const target = existing(context, importerFor(agents));
  const relative = path.relative(path.dirname(target.realPath), agents.path);
  return { writes: [append(target, ['', `@${relative.replaceAll(path.sep, '/').replaceAll(' ', '\\ ')}`])] };
}

function mergeCopy(context: RepairContext, file: FileRecord): Omit<Plan, 'kind'> {
  const { history } = context;
  const beside = present(history.files.under(path.dirname(file.path) + path.sep));
  const copy = syncCopies(history, beside).find((each) => each.path === file.path);
  if (!copy?.original) throw new Refusal(CHANGED);
  const write = withLinesFrom(existing(context, copy.original.path), storedBytes(history, file), copy.onlyHere);
  return { writes: [write], alwaysAsk: true, notes: ['You can now delete the copy.'] };
}
