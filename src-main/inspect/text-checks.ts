/** Checks of what any memory file holds. */
import { isMarkdown } from '../../src-shared/domain/stores.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import type { FileRecord } from '../history/files.ts';
import type { HistoryView } from '../history/view.ts';
import { contentsOf } from './contents.ts';
import type { Contents } from './contents.ts';
import { offer } from './finding.ts';
import type { Fault } from './finding.ts';

export function textFaults(history: HistoryView, file: FileRecord): Fault[] {
  const contents = contentsOf(history, file);
  return [secretFault, encodingFault, markerFault].flatMap((check) => check(file, contents) ?? []);
}

function secretFault(file: FileRecord, { secrets }: Contents): Fault | null {
  if (secrets.length === 0) return null;
  const isAppsOwn = !isMarkdown(file);
  const step = isAppsOwn ? 'Remove it from the project’s instructions in the Claude app' : 'Take it out of the file';
  return {
    check: 'secret',
    path: file.path,
    cause: `This file holds what looks like ${count(secrets.length, 'key or token', 'keys or tokens')}. Whatever Claude reads is sent with the conversation.`,
    advice: `${step}, and have the key replaced where it was issued. Earlier versions in the history still hold it.`,
    evidence: { title: 'Where', lines: secrets.map(({ line, kind }) => `Line ${line}: ${kind}`) },
    offers: isAppsOwn ? [] : [offer('remove-secrets', file)],
  };
}

function encodingFault(file: FileRecord, { encoding, damaged }: Contents): Fault | null {
  const shared = { check: 'bad-encoding', path: file.path } as const;
  if (damaged) {
    const cause = 'This file holds zero bytes or ends inside a character, as after a write that was cut short.';
    return { ...shared, cause, advice: 'Restore an earlier version from the timeline, or mend it in an editor.' };
  }
  if (encoding === 'utf-8') return null;
  const cause =
    encoding === 'legacy'
      ? 'This file is not valid UTF-8, so its accented and non-Latin letters reach Claude garbled.'
      : 'This file is saved as UTF-16. Claude reads only UTF-8, so the text reaches it garbled.';
  return { ...shared, cause, advice: 'Save the same text as UTF-8.', offers: [offer('utf-8', file)] };
}

function markerFault(file: FileRecord, { conflictLine }: Contents): Fault | null {
  if (conflictLine === null) return null;
  return {
    check: 'sync-conflict',
    path: file.path,
    cause: `Git’s conflict markers start at line ${conflictLine}, so Claude reads both sides as if both were true.`,
    advice: 'Open the file, keep the side that is right, and delete the markers.',
  };
}
