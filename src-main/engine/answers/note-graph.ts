/** A project's notes and the links between them. What is unlisted or dead is the check-up's rule. */
import path from 'node:path';
import type { GraphNode, NoteGraph } from '../../../src-shared/domain/memory.ts';
import type { Id } from '../../../src-shared/domain/model.ts';
import { blockOfEachLine } from '../../../src-shared/text/blocks.ts';
import { splitLines } from '../../../src-shared/text/lines.ts';
import { isIndex } from '../../claude/memory-index.ts';
import { referencesIn } from '../../claude/note.ts';
import { deadLinks, notebooksOf, unlistedNotes } from '../../inspect/notebooks.ts';
import type { Notebook } from '../../inspect/notebooks.ts';
import { linksIn, proseOf } from '../../repair/formats/links.ts';
import type { Engine } from '../engine.ts';
import { captionOf } from './note-titles.ts';
import { entriesAmong, filesOfProject, linkerAmong, readCurrent } from './notes.ts';
import { filesOnDay, readStored } from './past-notes.ts';

/** A heading of the same note, or a shell's `[[ -f x ]]`. */
const NOT_A_NOTE = /^#|^ .* $/;

interface DeadEnd {
  readonly key: string;
  readonly title: string;
}

export function noteGraph(engine: Engine, project: Id | undefined, day: string | undefined): NoteGraph {
  const { history } = engine;
  const files = day
    ? filesOnDay(history, project, day)
    : filesOfProject(history, project).filter((file) => file.sha256);
  const notes = new Map(files.map((file) => [file.id, day ? readStored(history, file) : readCurrent(history, file)]));
  const entries = entriesAmong([...notes.values()]);
  const linksOf = linkerAmong([...notes.values()]);
  const nodes = new Map<string, GraphNode>();

  /** The check-up looks at the disk, which on a past day did not yet hold the notes that came later. */
  function deadPathsIn(notebook: Notebook, folder: string, lines: readonly string[]): DeadEnd[] {
    const absent = linksIn(lines, folder)
      .flat()
      .filter(({ targets: [target = ''] }) => {
        const kept = history.files.at(target);
        return kept && kept.project?.id === project && !notes.has(kept.id);
      });
    return [...deadLinks(engine, { ...notebook, folder }, lines).flat(), ...absent].map(
      ({ title, targets: [target = ''] }) => ({ key: target, title: title || path.basename(target) }),
    );
  }

  for (const notebook of notebooksOf(engine, files)) {
    const unlisted = new Set(unlistedNotes(engine, notebook).map(({ id }) => id));
    for (const file of [notebook.index ?? [], notebook.notes].flat()) {
      const note = notes.get(file.id);
      if (!note) continue;
      const lines = splitLines(note.body);
      const blocks = blockOfEachLine(lines);
      const prose = proseOf(lines)
        .filter((_, i) => blocks[i]?.kind !== 'indented-code')
        .join('\n');
      const links = linksOf({ ...note, body: prose });
      const found = new Set(links.map(({ target }) => target));
      const deadNames = referencesIn(prose).names.filter((name) => !found.has(`[[${name}]]`) && !NOT_A_NOTE.test(name));
      const deadEnds = [
        ...deadPathsIn(notebook, path.dirname(file.path), lines),
        ...deadNames.map((name) => ({ key: `[[${name}]]`, title: name })),
      ];
      const others = links.filter((link) => link.file !== file.id).map((link) => String(link.file));
      const listing = unlisted.has(file.id) ? 'unlisted' : 'note';
      nodes.set(String(file.id), {
        key: String(file.id),
        kind: isIndex(file) ? 'index' : listing,
        title: captionOf(note, file, entries).title,
        file: file.id,
        linksTo: [...new Set([...others, ...deadEnds.map(({ key }) => key)])],
      });
      for (const { key, title } of deadEnds) {
        if (!nodes.has(key)) nodes.set(key, { key, kind: 'missing', title, file: file.id, linksTo: [] });
      }
    }
  }
  return Array.from(nodes.values(), (node) => ({ ...node, linksTo: node.linksTo.filter((key) => nodes.has(key)) }));
}
