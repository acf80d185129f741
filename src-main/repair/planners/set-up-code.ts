/** Skills and other files that can run code. Each comes whole or not at all, and is never merged. */
import path from 'node:path';
import type { CodeOffer } from '../../../src-shared/domain/backup.ts';
import { SKILL_FILE, skillFolderOf } from '../../../src-shared/domain/skills.ts';
import { isMarkdown, STORES } from '../../../src-shared/domain/stores.ts';
import { sameLines } from '../../../src-shared/text/lines.ts';
import { docOf } from '../../claude/memory-text.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import { editableText, isEditable } from '../formats/edited-text.ts';
import type { PlannedWrite } from '../plan.ts';
import type { Target } from '../target.ts';
import { refuseIfUnsafe } from '../writing/apply.ts';
import { isInexact } from './inexact.ts';
import { pastHere } from './set-up-past.ts';
import { canRunCode, inspectImportedTarget, withModeOf } from './set-up-sources.ts';
import type { Source } from './set-up-sources.ts';

export interface Piece {
  readonly offer: CodeOffer;
  readonly sources: readonly Source[];
  readonly writes: readonly PlannedWrite[];
}

/** Those that have something to write, and a sentence for each that is left alone. */
export function codeAmong(context: RepairContext, all: readonly Source[]): { pieces: Piece[]; warnings: string[] } {
  const pieces: Piece[] = [];
  const warnings: string[] = [];
  for (const [root, group] of Map.groupBy(all.filter(canRunCode), (source) => skillFolderOf(source) ?? source.path)) {
    // Files of two computers would make a skill that neither had.
    const sources = group.filter(({ imported }) => imported.computer === group[0]?.imported.computer);
    if (sources.every(({ isHere }) => isHere)) continue;
    try {
      const piece = pieceOf(context, root, sources);
      if (piece) pieces.push(piece);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      warnings.push(`“${nameOf(root)}” is not brought over. ${error.message}`);
    }
  }
  return { pieces: pieces.toSorted((a, b) => a.offer.name.localeCompare(b.offer.name)), warnings };
}

function pieceOf(context: RepairContext, root: string, all: readonly Source[]): Piece | null {
  const { history } = context;
  const files = all
    .toSorted((a, b) => Number(isMain(b)) - Number(isMain(a)) || a.path.localeCompare(b.path))
    .map((source) => {
      const target = withModeOf(inspectImportedTarget(context, source), source);
      const past = pastHere(context, source.path);
      const wasHere = past.hashes.has(source.version.sha256 ?? '');
      const isDeleted = !target.bytes && (wasHere || past.wasSetUp);
      return { source, target, bytes: history.blobs.get(source.version.sha256), wasHere, isDeleted };
    });
  if (files.some(({ source, isDeleted }) => isDeleted && (isMain(source) || files.length === 1))) return null;
  const rival = files.find(({ target, bytes, wasHere }) => target.bytes && !wasHere && !isSame(target, bytes));
  if (rival) throw new Refusal(`${rival.target.path} is different here, and stays. Its history has both.`);

  const missing = files.filter(({ target, isDeleted }) => !target.bytes && !isDeleted);
  const [first] = missing;
  if (!first) return null;
  const inexact = missing.find(({ source }) => isInexact(source.version));
  if (inexact) throw new Refusal(`${inexact.target.path} was rebuilt from Claude’s records, and may not be whole.`);
  const writes = missing.map(({ target, bytes }) => ({ target, bytes }));
  refuseIfUnsafe(context, { kind: 'set-up', writes });
  const sources = missing.map(({ source }) => source);
  const offer = {
    files: sources.map(({ imported }) => imported.fileId),
    versions: sources.map(({ version }) => version.id),
    name: nameOf(root),
    label: STORES[first.target.store].label,
    project: history.files.get(first.source.imported.fileId).project?.name ?? null,
  };
  return { offer, sources, writes };
}

function isMain(source: Source): boolean {
  return source.path === path.join(skillFolderOf(source) ?? '', SKILL_FILE);
}

function isSame(target: Target, bytes: Uint8Array | null): boolean {
  if (!target.bytes || !bytes) return false;
  if (isMarkdown(target)) return sameLines(docOf(target.store, target.bytes), docOf(target.store, bytes));
  if (!isEditable(bytes)) return Buffer.compare(target.bytes, bytes) === 0;
  return editableText(target.bytes) === editableText(bytes);
}

/** A scheduled task is named by its folder. */
function nameOf(root: string): string {
  return path.basename(path.basename(root) === SKILL_FILE ? path.dirname(root) : root);
}
