/** What a person would call a note, and what it is about. */
import path from 'node:path';
import type { MemoryFile } from '../../../src-shared/domain/model.ts';
import { splitLines } from '../../../src-shared/text/lines.ts';
import { normalize } from '../../../src-shared/text/normalize.ts';
import { isIndex, isNote } from '../../claude/memory-index.ts';
import type { ParsedNote } from '../../claude/note.ts';
import { isEntryFor, linksIn, proseOf } from '../../repair/formats/links.ts';
import { maskSecrets } from '../../secrets/secrets.ts';

const LONGEST_CAPTION = 200;
const OPENING_CHARACTERS = 4000;
const HEADING = /^#{1,6} +/;
/** A file's name, or the slug that Claude Code makes of a note's name. */
const MACHINE_NAME = /^[\p{Ll}\d_-]+$|^\S+\.md$/u;

export interface Caption {
  readonly title: string;
  readonly description: string | null;
}

/** What an index calls each note that it has an entry for, by the note's path. */
export function entriesIn(index: string, body: string): Map<string, Caption> {
  const lines = splitLines(body);
  const entries = new Map<string, Caption>();
  for (const [i, [link]] of linksIn(lines, path.dirname(index)).entries()) {
    const line = lines[i] ?? '';
    if (!link || !isEntryFor(line, link)) continue;
    const description = line.slice(link.end).replace(/^[\s*:—–-]+/, '') || null;
    for (const target of link.targets) entries.set(target, { title: link.title, description });
  }
  return entries;
}

/** Only notes get a title. Instructions, rules and commands are known by their file's name. */
export function captionOf(note: ParsedNote, file: MemoryFile, entries: ReadonlyMap<string, Caption>): Caption {
  if (isIndex(file)) return { title: 'List of notes', description: `What Claude reads first: ${file.name}` };
  if (!isNote(file)) return { title: file.name, description: note.description };
  const entry = entries.get(normalize(file.path));
  const opening = openingOf(note.body);
  const heading = opening.find((line) => HEADING.test(line));
  const names = [note.name, entry?.title, heading].map((name) => plain(name ?? '')).filter(Boolean);
  const title = names.find((name) => !MACHINE_NAME.test(name)) ?? inWords(names[0] ?? path.basename(file.path));
  const firstLine = opening.find((line) => !HEADING.test(line));
  return { title, description: note.description ?? (plain(entry?.description ?? firstLine ?? '') || null) };
}

function openingOf(body: string): string[] {
  const lines = splitLines(maskSecrets(body.slice(0, OPENING_CHARACTERS)));
  const prose = proseOf(lines);
  return lines.filter((_, i) => /[\p{L}\p{N}]/u.test(prose[i] ?? ''));
}

/** Keys are masked first, since one that is cut short or respelled would no longer be recognised. */
function plain(markdown: string): string {
  return maskSecrets(markdown)
    .slice(0, LONGEST_CAPTION)
    .replace(/^\s*(?:#{1,6}|[-*+>]|\d+[.)]) +/, '')
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/\*\*|`|\[\[|\]\]/g, '')
    .trim();
}

function inWords(name: string): string {
  const words = maskSecrets(name)
    .replace(/\.md$/i, '')
    .replace(/_+|(?<!\d)-+|-+(?!\d)/g, ' ')
    .trim();
  return words.charAt(0).toUpperCase() + words.slice(1) || name;
}
