/** A file's real text for the clipboard. The window knows keys only masked, so lines with one are left out and counted. */
import { joinPassages, passagesOf } from '../../../src-shared/domain/memory.ts';
import type { TextToCopy } from '../../../src-shared/domain/memory.ts';
import type { Id } from '../../../src-shared/domain/model.ts';
import { decode } from '../../../src-shared/text/encoding.ts';
import { parseNote } from '../../claude/note.ts';
import { currentBytes } from '../../history/current-bytes.ts';
import type { History } from '../../history/history.ts';
import { linesWithSecrets } from '../../secrets/secrets.ts';
import { Refusal } from '../../system/refusal.ts';

/** `starts` chooses passages of the body by their first line; without it, the whole file is taken. */
export function textToCopy(history: History, file: Id, starts?: readonly number[]): TextToCopy {
  const bytes = currentBytes(history, file);
  if (!bytes) throw new Refusal('That file has been deleted. Restore it first, then copy it.');
  const chosen = starts && new Set(starts);
  const text = chosen
    ? joinPassages(passagesOf(parseNote(bytes).body).filter(({ start }) => chosen.has(start))).join('\n')
    : decode(bytes).text;
  const lines = text.split('\n').map((line) => ({ text: line }));
  const withKeys = new Set(linesWithSecrets(lines));
  const kept = lines.filter((line) => !withKeys.has(line)).map((line) => line.text);
  if (kept.every((line) => line.trim() === '')) {
    throw new Refusal(
      withKeys.size > 0 ? 'Nothing was copied: each line holds a key or token.' : 'There is no text to copy.',
    );
  }
  return { text: kept.join('\n'), linesWithKeys: withKeys.size };
}
