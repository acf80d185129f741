/** Checks of a memory folder's index. */
import { describeCut } from '../../src-shared/domain/loading.ts';
import { STORES } from '../../src-shared/domain/stores.ts';
import { cutIndex } from '../claude/loading/index-cut.ts';
import type { FileRecord } from '../history/files.ts';
import type { RepairContext } from '../repair/context.ts';
import { textFileOf } from '../repair/formats/text-file.ts';
import { storedBytes } from './contents.ts';
import { offer } from './finding.ts';
import type { Fault } from './finding.ts';
import { deadLinks, lastVersionAt, unlistedNotes } from './notebooks.ts';
import type { Notebook } from './notebooks.ts';

/** `copies` are the paths of sync conflicts, which belong in no index. */
export function indexFaults(context: RepairContext, notebook: Notebook, copies: ReadonlySet<string>): Fault[] {
  const { index } = notebook;
  if (!index) return [];
  const bytes = storedBytes(context.history, index);
  return [
    ...sizeFaults(index, bytes),
    ...linkFaults(context, notebook, index, bytes),
    ...unlistedFaults(context, notebook, copies),
  ];
}

function sizeFaults(index: FileRecord, bytes: Uint8Array): Fault[] {
  const { indexCut } = STORES[index.store];
  if (!indexCut) return [];
  const cut = cutIndex(bytes, indexCut);
  const advice = 'Move the oldest entries to a note of their own, which the list links to. No line is lost.';
  const shared = { path: index.path, advice, offers: [offer('shrink', index)] };
  if (cut.limit) {
    const cause = `Claude never sees the end of its list of notes. ${describeCut(cut)}`;
    return [
      { ...shared, check: 'index-overflow', cause, evidence: { title: 'Not loaded', lines: cut.past.filter(Boolean) } },
    ];
  }
  const cause = `At this size Claude is told to shorten its list of notes, and may drop entries to do so. ${describeCut(cut)}`;
  return cut.nearLimit ? [{ ...shared, check: 'index-near-limit', cause }] : [];
}

function linkFaults(context: RepairContext, notebook: Notebook, index: FileRecord, bytes: Uint8Array): Fault[] {
  const { lines } = textFileOf(bytes);
  const dead = deadLinks(context, notebook, lines);
  if (dead.flat().length === 0) return [];
  const isKept = dead.flat().some((link) => lastVersionAt(context, link));
  return [
    {
      check: 'dead-link',
      path: index.path,
      cause: 'Claude’s list of notes names notes that do not exist, so Claude looks and finds nothing.',
      advice: isKept
        ? 'Bring back what Stillkept has kept, or remove the links if the notes were meant to go.'
        : 'Where Stillkept has no earlier copy, remove the link, or correct it if the note was renamed.',
      evidence: { title: 'Lines that lead nowhere', lines: lines.filter((_, i) => dead[i]?.length) },
      offers: [...(isKept ? [offer('bring-back', index)] : []), offer('drop-links', index)],
    },
  ];
}

function unlistedFaults(context: RepairContext, notebook: Notebook, copies: ReadonlySet<string>): Fault[] {
  const notes = unlistedNotes(context, notebook).filter((note) => !copies.has(note.path));
  return notes.map((note) => ({
    check: 'unindexed-note',
    path: note.path,
    cause: 'Claude finds a note through its list of notes, MEMORY.md, and nothing on the list leads here.',
    advice: 'Add a note to the list if it still holds, or delete it if it is out of date.',
    offers: [offer('list-note', note)],
  }));
}
