/** Adds text from any memory to a project's CLAUDE.md, the one file that Cowork and Claude Code both read. */
import path from 'node:path';
import { joinPassages, passagesOf } from '../../../src-shared/domain/memory.ts';
import type { Passage } from '../../../src-shared/domain/memory.ts';
import type { Id } from '../../../src-shared/domain/model.ts';
import { decode } from '../../../src-shared/text/encoding.ts';
import { lineKey } from '../../../src-shared/text/lines.ts';
import { count } from '../../../src-shared/wording/phrases.ts';
import type { KnownLocations } from '../../claude/known-locations.ts';
import { shortPath } from '../../claude/naming.ts';
import { parseNote } from '../../claude/note.ts';
import { folderWithKey } from '../../claude/work-folders.ts';
import { currentBytes } from '../../history/current-bytes.ts';
import { linesWithSecrets } from '../../secrets/secrets.ts';
import { ancestorsOf, readText } from '../../system/files.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import { append } from '../formats/text-file.ts';
import type { Plan } from '../plan.ts';
import { inspectTarget } from '../target.ts';

/** `starts` chooses passages of the version's body by their first line; without it, all are shared. */
export function planShare(context: RepairContext, version: Id, folderKey: string, starts?: readonly number[]): Plan {
  const { history, locations } = context;
  const { fileId, sha256 } = history.versions.get(version);
  const isLatest = history.files.get(fileId).latest === version;
  const source = isLatest ? currentBytes(history, fileId) : history.blobs.get(sha256);
  if (!source) throw new Refusal('That note has been deleted. Restore it first, then share it.');
  const folder = folderWithKey(locations, folderKey);
  const target = inspectTarget(context, path.join(folder, 'CLAUDE.md'));
  const held = decode(target.bytes ?? new Uint8Array());
  if (held.damaged) throw new Refusal(`${target.path} is damaged. Restore an earlier version of it first.`);

  const all = passagesOf(parseNote(source).body);
  const withKeys = new Set(
    linesWithSecrets(all.map(({ start, lines }) => ({ start, text: lines.join('\n') }))).map(({ start }) => start),
  );
  const ticked = starts && new Set(starts);
  const chosen = all.filter(({ start }) => ticked?.has(start) ?? true);
  const safe = chosen.filter(({ start }) => !withKeys.has(start));
  const fresh = notYetIn(held.text, safe);
  const notes = [
    ...leftOut(chosen.length - safe.length, 'a key or token does not belong in a shared file'),
    ...leftOut(safe.length - fresh.length, 'CLAUDE.md already says the same'),
  ];
  if (fresh.length === 0) return { kind: 'share', writes: [], notes };
  // An empty CLAUDE.md hides nothing, so filling one is like creating it.
  const warnings = held.text.trim()
    ? []
    : agentsFilesRead(locations, folder).map((file) => hidingWarning(file, context.machine.home));
  return { kind: 'share', writes: [append(target, ['', ...joinPassages(fresh)])], notes, warnings };
}

function leftOut(lines: number, cause: string): string[] {
  return lines > 0 ? [`Left out ${count(lines, 'line')}: ${cause}.`] : [];
}

function notYetIn(text: string, passages: readonly Passage[]): Passage[] {
  const keyOf = ({ lines }: Passage): string => lines.map(lineKey).join('\n');
  const known = new Set(passagesOf(text).map(keyOf));
  return passages.filter((passage) => !known.has(keyOf(passage)) && known.add(keyOf(passage)));
}

/** Claude Code falls back on AGENTS.md only while no CLAUDE.md of any kind lies at or above the folder. */
function agentsFilesRead(locations: KnownLocations, folder: string): string[] {
  const withText = (...names: string[]): string[] =>
    [folder, ...ancestorsOf(folder)]
      .flatMap((each) => names.map((name) => path.join(each, name)))
      .filter((file) => !locations.configFolders.includes(path.dirname(file)) && readText(file)?.trim());
  if (withText('CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md').length > 0) return [];
  return withText('AGENTS.md', '.claude/AGENTS.md');
}

function hidingWarning(file: string, home: string): string {
  return (
    `Once this folder has a CLAUDE.md, Claude Code stops reading ${shortPath(file, home)} here. ` +
    'To keep it, import it in CLAUDE.md with a line such as @AGENTS.md.'
  );
}
