/** Deletes or renames a note, together with what leads to it. */
import path from 'node:path';
import type { Id } from '../../../src-shared/domain/model.ts';
import { isMarkdown } from '../../../src-shared/domain/stores.ts';
import { areEqual } from '../../../src-shared/text/align.ts';
import { fold } from '../../../src-shared/text/fold.ts';
import { splitLines } from '../../../src-shared/text/lines.ts';
import { slugOf } from '../../../src-shared/text/names.ts';
import { INDEX_NAME, isIndex, isNote } from '../../claude/memory-index.ts';
import { parseNote } from '../../claude/note.ts';
import { readDraft } from '../../history/drafts.ts';
import { namesIn, statOrNull } from '../../system/files.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import { editableText, isEditable, withEditedText } from '../formats/edited-text.ts';
import { withLinksMoved, withQuotedNameMoved } from '../formats/note-links.ts';
import { rewrite } from '../formats/text-file.ts';
import type { Plan, PlannedWrite } from '../plan.ts';
import { inspectTarget, isWritable } from '../target.ts';
import type { Target } from '../target.ts';
import { indexFolderOf } from './relist.ts';
import { withoutEntries } from './unlist.ts';

const LONGEST_NAME_BYTES = 255;
/** Memory is copied between systems, so Windows' rules hold everywhere. `[`, `]` and `#` would break a `[[link]]`. */
const FORBIDDEN = /[<>:"|?*[\]#\p{Cc}]/u;
const DEVICE = /^(?:con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *\./i;

export function planDeleteNote(context: RepairContext, file: Id): Plan {
  const note = noteToMove(context, file);
  const { writes, warnings } = changedLinks(context, note, null);
  const removal = { ...rewrite(note, new Uint8Array()), bytes: null };
  return { kind: 'delete-note', writes: [...writes, removal], warnings, alwaysAsk: true };
}

export function planRenameNote(context: RepairContext, file: Id, typed: string): Plan {
  const note = noteToMove(context, file);
  const to = newPathOf(note, typed);
  const target = { ...inspectTarget(context, to), mode: note.mode };
  if (!isNote(target)) throw new Refusal('Claude would not read a file of that name as a note.');
  const { writes, warnings } = changedLinks(context, note, to);
  const own = writes.find((write) => write.target.realPath === note.realPath);
  const removal = { ...rewrite(note, new Uint8Array()), bytes: null };
  // The new file comes first, so that the text is on disk at every moment.
  const all = [{ target, bytes: own?.bytes ?? note.bytes }, ...writes.filter((write) => write !== own), removal];
  return { kind: 'rename-note', writes: all, warnings, alwaysAsk: true };
}

function noteToMove(context: RepairContext, file: Id): Target {
  const note = inspectTarget(context, context.history.files.get(file).path);
  if (!isNote(note) || !isMarkdown(note))
    throw new Refusal(`${note.name} is not one of Claude’s notes, so it cannot be renamed or deleted here.`);
  if (readDraft(context.history.memos, file))
    throw new Refusal(`${note.name} has a draft that is not saved. Save or discard it first.`);
  if (!note.bytes) throw new Refusal(`${note.name} has already been deleted.`);
  if (statOrNull(note.path, { follow: false })?.isSymbolicLink())
    throw new Refusal(`${note.name} is a link to a file elsewhere. Rename or delete it in your file manager.`);
  return note;
}

function newPathOf(note: Target, typed: string): string {
  const stem = typed.trim().replace(/\.md$/i, '');
  const name = `${stem}.md`;
  const folder = path.dirname(note.path);
  const oldName = path.basename(note.path);
  if (stem === '') throw new Refusal('Type a name.');
  if (/[\\/]/.test(stem)) throw new Refusal('A name cannot hold / or \\. The note stays in its folder.');
  if (FORBIDDEN.test(stem)) throw new Refusal('A name cannot hold any of < > : " | ? * [ ] #');
  if (/^\.|[. ]$/.test(stem)) throw new Refusal('A name cannot start with a dot, or end with a dot or a space.');
  if (DEVICE.test(name)) throw new Refusal(`Windows keeps the name “${stem}” for itself. Choose another.`);
  if (Buffer.byteLength(name) > LONGEST_NAME_BYTES) throw new Refusal('That name is too long.');
  if (name === oldName) throw new Refusal('The note already has that name.');
  const others = [INDEX_NAME, ...namesIn(folder).filter((each) => each !== oldName)];
  const taken = others.find((each) => fold(each) === fold(name));
  if (taken) throw new Refusal(`The name ${taken} is taken. Choose another.`);
  const to = path.join(folder, name);
  // Both names are one file there, so writing the new one and removing the old would leave none.
  if (statOrNull(to))
    throw new Refusal('This disk does not tell capitals from small letters. Give the note another name first.');
  return to;
}

function withEntriesMoved(lines: readonly string[], folder: string, from: string, to: string | null): string[] {
  return to === null ? withoutEntries(lines, folder, [from]) : withQuotedNameMoved(lines, folder, from, to);
}

function changedLinks(
  context: RepairContext,
  note: Target,
  to: string | null,
): { writes: PlannedWrite[]; warnings: string[] } {
  const { files, blobs } = context.history;
  const root = indexFolderOf(context.history, note.path) ?? path.dirname(note.path);
  const nearby = files.under(root + path.sep).filter((file) => file.sha256 !== null && isMarkdown(file));
  // A link by the name in the frontmatter still leads to the note after a rename.
  const ownName = to === null ? parseNote(note.bytes).name : null;
  const slugs = [path.basename(note.path), ownName ?? ''].map(slugOf).filter(Boolean);
  const namesakes = nearby.filter(
    (file) => file.path !== note.path && slugs.includes(slugOf(path.basename(file.path))),
  );

  const others = nearby.map((file) => file.path);
  const writes: PlannedWrite[] = [];
  const warnings: string[] = [];
  for (const file of nearby) {
    if (to === null && file.realPath === note.realPath) continue;
    const folder = path.dirname(file.path);
    const target = isWritable(context, file.path) ? inspectTarget(context, file.path) : null;
    const bytes = target ? target.bytes : blobs.get(file.sha256);
    const lines = splitLines(editableText(bytes));
    const rivals = namesakes.filter((each) => path.dirname(each.path) === folder);
    const meant = new Set(slugs).difference(new Set(rivals.map((each) => slugOf(path.basename(each.path)))));
    const listed = isIndex(file) ? withEntriesMoved(lines, folder, note.path, to) : lines;
    const changed = withLinksMoved(listed, folder, { from: note.path, to, slugs: meant, others });
    if (areEqual(lines, changed)) continue;
    if (bytes && !isEditable(bytes))
      warnings.push(`${file.name} is damaged, so its link to this note is left as it is.`);
    else if (target) writes.push(rewrite(target, withEditedText(bytes, changed.map((line) => `${line}\n`).join(''))));
    else warnings.push(`${file.name} cannot be written, so its link to this note will lead nowhere.`);
  }
  return { writes, warnings };
}
