/** Saves what the user typed, together with whatever was written to the file meanwhile. */
import { LONGEST_EDITED } from '../../../src-shared/api/editing-methods.ts';
import type { Draft, DraftCheck } from '../../../src-shared/api/editing-methods.ts';
import type { Id } from '../../../src-shared/domain/model.ts';
import { FORGOTTEN } from '../../../src-shared/domain/storage.ts';
import { isMarkdown, isProjectList, STORES } from '../../../src-shared/domain/stores.ts';
import { mapSides } from '../../../src-shared/merge/stretches.ts';
import { decode } from '../../../src-shared/text/encoding.ts';
import { splitLines, textsOf, without } from '../../../src-shared/text/lines.ts';
import type { Doc } from '../../../src-shared/text/lines.ts';
import { cutIndex } from '../../claude/loading/index-cut.ts';
import { isIndex } from '../../claude/memory-index.ts';
import { docOf } from '../../claude/memory-text.ts';
import { findSecrets, maskSecrets } from '../../secrets/secrets.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import { editableText, fitsWestern, isEditable, withEditedText } from '../formats/edited-text.ts';
import { mergeBytes } from '../formats/merge-bytes.ts';
import type { Plan } from '../plan.ts';
import { harmIn } from '../soundness.ts';
import { inspectTarget } from '../target.ts';
import type { Target } from '../target.ts';
import { relistingWrites } from './relist.ts';

const CLASH =
  'The same lines were changed meanwhile, and the two changes cannot be joined. Nothing was written, and your draft is kept.';

interface Merged {
  readonly text: string;
  readonly doubts: readonly string[];
}

/** The file's text for an editor. One whose bytes would not all come back is refused. */
export function textToEdit(context: RepairContext, file: Id): string {
  const target = targetOf(context, file);
  const { bytes, name } = target;
  if (target.obstacle) throw target.obstacle;
  if (!bytes) throw new Refusal(`${name} has been deleted. Restore it from its history first.`);
  if (decode(bytes).text.length > LONGEST_EDITED)
    throw new Refusal(`${name} has over a million characters, which is too long to edit here.`);
  if (!isEditable(bytes))
    throw new Refusal(`${name} is damaged or is not plain text, so editing it here could harm it.`);
  return editableText(bytes);
}

/** With `replace`, the draft takes the place of what was written meanwhile, which the preview shows as discarded. */
export function planEdit(context: RepairContext, draft: Draft, replace = false): Plan {
  const target = targetOf(context, draft.file);
  const merged = replace ? { text: draft.text, doubts: [] } : mergedWithFile(target, draft);
  if (!merged) throw new Refusal(CLASH);
  const bytes = bytesFor(context, target, draft.file, merged.text);
  const obstacle = obstacleTo(target, draft, merged.text, bytes);
  if (obstacle) throw new Refusal(`${obstacle} Nothing was written, and your draft is kept.`);
  const wasMerged = target.bytes !== null && merged.text !== draft.text;
  return {
    kind: 'edit',
    writes: relistingWrites(context, [{ target, bytes, expected: docOfText(target, draft.base) }]),
    warnings: warningsAbout(target, draft),
    doubts: merged.doubts,
    alwaysAsk: replace,
    notes: wasMerged ? ['What was written meanwhile is kept too.'] : [],
  };
}

export function checkDraft(context: RepairContext, draft: Draft): DraftCheck {
  const target = targetOf(context, draft.file);
  const merged = mergedWithFile(target, draft);
  const text = merged?.text ?? draft.text;
  const bytes = bytesFor(context, target, draft.file, text);
  const { indexCut } = STORES[target.store];
  return {
    cut: isIndex(target) && indexCut ? cutIndex(bytes, indexCut) : null,
    warnings: warningsAbout(target, draft),
    obstacle: obstacleTo(target, draft, text, bytes),
    meanwhile: changesSince(target, draft.base, merged ? 'merges' : 'clashes'),
  };
}

function targetOf(context: RepairContext, file: Id): Target {
  const target = inspectTarget(context, context.history.files.get(file).path);
  if (isProjectList(target)) throw new Refusal('Change a project’s instructions in the Claude app.');
  return target;
}

function docOfText({ store }: Target, text: string): Doc {
  return docOf(store, Buffer.from(text));
}

/** A deleted file comes back in the form that it last had. */
function bytesFor({ history }: RepairContext, target: Target, file: Id, text: string): Uint8Array {
  if (target.bytes) return withEditedText(target.bytes, text);
  const last = history.versions.ofFile(file).find((version) => version.sha256 !== null);
  return withEditedText(history.blobs.find(last?.sha256 ?? '') ?? null, text);
}

/** Null if the merge would leave out something that either side wrote, or break what both left whole. */
function mergedWithFile(target: Target, { base, text }: Draft): Merged | null {
  const now = editableText(target.bytes);
  if (!target.bytes || now === base) return { text, doubts: [] };
  const sides = mapSides({ base, earlier: text, later: now }, (each) => Buffer.from(each));
  try {
    const { bytes, doubts } = mergeBytes(target, sides);
    const docs = mapSides(sides, (each) => docOf(target.store, each));
    const lost = without([...docs.earlier.lines, ...docs.later.lines], docs.base, docOf(target.store, bytes));
    const merged = editableText(bytes);
    return lost.length > 0 || harmIn(target, merged, [text, now]) ? null : { text: merged, doubts };
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

function changesSince(target: Target, base: string, outcome: 'merges' | 'clashes'): DraftCheck['meanwhile'] {
  if (!target.bytes) return { outcome: 'deleted', added: [], removed: [] };
  const now = editableText(target.bytes);
  if (now === base) return null;
  // Keys are masked before the texts are cut into pieces that no rule would know.
  const before = docOfText(target, maskSecrets(base));
  const after = docOfText(target, maskSecrets(now));
  return { outcome, added: textsOf(without(after.lines, before)), removed: textsOf(without(before.lines, after)) };
}

function obstacleTo(target: Target, { base }: Draft, text: string, bytes: Uint8Array): string | null {
  const now = editableText(target.bytes);
  if (text.length > LONGEST_EDITED) return 'The text has over a million characters, which is too long to save here.';
  if (text.split(FORGOTTEN).length > now.split(FORGOTTEN).length)
    return `Some text in this draft was forgotten. Remove “${FORGOTTEN}”, or type the text again.`;
  // To the check, a file without text is sound.
  if (!isMarkdown(target) && harmIn(target, text || ' ', [base]))
    return 'This is not valid JSON. Look for a missing or extra comma, quote or bracket.';
  if (editableText(bytes).trimEnd() !== text.trimEnd())
    return 'This file’s encoding cannot hold the text. Save the file as UTF-8 in Check-up first.';
  return null;
}

function warningsAbout(target: Target, { base, text }: Draft): string[] {
  const warnings: string[] = [];
  const key = findSecrets(text).find(({ start, end }) => !base.includes(text.slice(start, end)));
  if (key) {
    const line = text.slice(0, key.start).split('\n').length;
    warnings.push(`Line ${line} seems to hold a key or token. Claude would read it, and the history would keep it.`);
  }
  const harm = isMarkdown(target) && harmIn(target, text, [base]);
  if (harm) warnings.push(`As this stands, ${harm}.`);
  if (target.bytes && decode(target.bytes).encoding === 'legacy') {
    const old = new Set(splitLines(base));
    if (splitLines(text).some((line) => !old.has(line) && !fitsWestern(line)))
      warnings.push('This file’s old encoding lacks a character that you typed, so that line is saved as UTF-8.');
  }
  return warnings;
}
