/** Copies stranded memory to where a project now reads it. Nothing is overwritten, and the source stays. */
import path from 'node:path';
import { merge } from '../../../src-shared/merge/merge.ts';
import { blocksOf, frontmatterLength, isBlank } from '../../../src-shared/text/blocks.ts';
import type { Block } from '../../../src-shared/text/blocks.ts';
import { lineKey, sameLines } from '../../../src-shared/text/lines.ts';
import { count } from '../../../src-shared/wording/phrases.ts';
import { Layout } from '../../claude/layout.ts';
import { cutIndex } from '../../claude/loading/index-cut.ts';
import { loadsFor } from '../../claude/loading/loads.ts';
import { filesUnder, MOST_RULE_ENTRIES, walkFolder } from '../../claude/loading/rules.ts';
import { holdsNotes, INDEX_NAME } from '../../claude/memory-index.ts';
import { markdownDocOf } from '../../claude/memory-text.ts';
import { subagentNotebookAt } from '../../claude/subagent-notebook.ts';
import { isFolder, isWithin, readRegular, realPathOf, sha256, statOrNull } from '../../system/files.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import { entryFor } from '../formats/index-entry.ts';
import { hrefOf, isEntryFor, linksIn, replaceLinks } from '../formats/links.ts';
import type { Link } from '../formats/links.ts';
import { bytesOf, rewrite, textFileOf } from '../formats/text-file.ts';
import type { Plan, PlannedWrite, Relinking } from '../plan.ts';
import { inspectTarget } from '../target.ts';
import type { TargetContext } from '../target.ts';

interface Copy {
  readonly from: string;
  readonly to: string;
  readonly bytes: Uint8Array;
  /** The new place has this note already. */
  readonly isThere: boolean;
}

type Destination = Omit<Relinking, 'source'> & { readonly folder: string };

export function planRelink(context: RepairContext, source: string, project: string): Plan {
  const files = filesOf(context, source);
  const { folder, ...toLearn } =
    notebookDestinationOf(context, source, project) ?? destinationOf(context, source, project);
  const destination = knowing(folder, context);
  const from = realPathOf(source);
  const to = realPathOf(folder);
  if (from === to) return { kind: 'relink', writes: [], notes: [`${project} already reads this memory.`] };
  if (isWithin(from, to) || isWithin(to, from)) {
    throw new Refusal(`${source} and ${folder} lie one inside the other. Name the memory folder itself.`);
  }

  const notes = notesAmong(files, source);
  const taken = new Set(notes.map((note) => path.join(folder, path.relative(source, note))));
  const copies = notes.map((note) => copyOf(context, note, path.join(folder, path.relative(source, note)), taken));
  const fresh = copies.filter((copy) => !copy.isThere);
  const index = indexWrite(destination, source, folder, copies);
  const renamed = fresh.filter((copy) => path.basename(copy.from) !== path.basename(copy.to));
  const others = files.filter((file) => !file.endsWith('.md') && !path.basename(file).startsWith('.'));
  const past = index?.bytes ? cutIndex(index.bytes, 'auto').past.length : 0;
  return {
    kind: 'relink',
    relinks: { source, ...toLearn },
    writes: [
      ...fresh.map(({ to: file, bytes }) => ({ target: inspectTarget(destination, file), bytes })),
      ...(index ? [index] : []),
    ],
    notes: [
      ...renamed.map(
        (copy) => `A different ${path.basename(copy.from)} was there, so this one is ${path.basename(copy.to)}.`,
      ),
      ...(others.length ? [`Only Markdown is copied, which leaves ${count(others.length, 'other file')} behind.`] : []),
    ],
    warnings: past
      ? [`The joined list of notes is ${count(past, 'line')} longer than Claude loads. The check-up can shorten it.`]
      : [],
  };
}

function filesOf({ locations }: RepairContext, source: string): string[] {
  const usage =
    'Name the memory folder first, then the project’s folder. “stillkept doctor” lists memory that was left behind.';
  if (!isFolder(source)) throw new Refusal(`There is no folder ${source}. ${usage}`);
  const index = path.join(source, INDEX_NAME);
  const store = locations.layout.placeOf(index)?.store;
  if (!(store && holdsNotes(store)) && !statOrNull(index) && !source.endsWith(path.join('.claude', 'memory'))) {
    throw new Refusal(`${source} is not a memory folder: it has no ${INDEX_NAME}. ${usage}`);
  }
  const walk = walkFolder(source, MOST_RULE_ENTRIES);
  if (walk.entries >= MOST_RULE_ENTRIES) {
    throw new Refusal(
      `${source} holds ${count(MOST_RULE_ENTRIES, 'file')} or more, too many for a memory folder. ${usage}`,
    );
  }
  const files = walk.files.toSorted();
  if (!files.some((file) => file.endsWith('.md')))
    throw new Refusal(`${source} holds no memory, so there is nothing to copy.`);
  return files;
}

function notesAmong(files: readonly string[], folder: string): string[] {
  return files.filter((file) => file.endsWith('.md') && file !== path.join(folder, INDEX_NAME));
}

/** A subagent's notes stay a subagent's: they go to the notebook that is named, or to their namesake in a project. */
function notebookDestinationOf({ locations }: RepairContext, source: string, place: string): Destination | null {
  const from = subagentNotebookAt(source, locations.configFolders);
  const to = subagentNotebookAt(place, locations.configFolders);
  if (from && to) return { folder: place, project: to.project, settingsFiles: [] };
  if (!from?.project || !isFolder(place)) return null;
  const project = realPathOf(place);
  return { folder: path.join(project, path.relative(from.project, source)), project, settingsFiles: [] };
}

function destinationOf({ locations }: RepairContext, source: string, project: string): Destination {
  if (!isFolder(project)) throw new Refusal(`There is no folder ${project}. Name the folder where the project is now.`);
  if (locations.configFolders.some((config) => isWithin(path.join(config, 'projects'), project))) {
    throw new Refusal(`${project} is one of Claude’s own folders. Name the folder where the project is now.`);
  }
  const { folder, root, memoryDir, autoMemoryOff } = loadsFor(locations.machineOf(source), project, {
    subfolders: false,
  });
  if (!memoryDir) {
    const where = autoMemoryOff?.settingsFile ?? 'the environment';
    throw new Refusal(`Auto memory is off for ${project}, so it would read nothing. Turn it on in ${where} first.`);
  }
  const settingsFiles = [folder, root].flatMap((base) =>
    ['settings.json', 'settings.local.json'].map((name) => path.join(base, '.claude', name)),
  );
  return { folder: memoryDir, project, settingsFiles };
}

/** A project that Claude has not yet run in may name a memory folder that is not known yet. */
function knowing(folder: string, { history, locations, machine }: RepairContext): TargetContext {
  const isKnown = locations.layout.placeOf(path.join(folder, INDEX_NAME)) !== null;
  if (isKnown || isWithin(folder, machine.home)) return { history, locations };
  return { history, locations: { layout: new Layout([{ kind: 'memory', path: folder }], machine.platform) } };
}

function bytesAt(file: string): Uint8Array | null {
  const reading = readRegular(file);
  if (reading.state === 'unreadable') {
    throw new Refusal(
      `Cannot read ${file}, because ${reading.cause}. Nothing was copied. Move it aside and try again.`,
    );
  }
  return reading.state === 'read' ? reading.bytes : null;
}

/** Under the first name that is free, or that holds this note already. */
function copyOf({ history }: RepairContext, from: string, wanted: string, taken: Set<string>): Copy {
  const bytes = bytesAt(from);
  if (!bytes) throw new Refusal(`The link ${from} leads nowhere. Nothing was copied. Remove it and try again.`);
  for (let attempt = 0; ; attempt++) {
    const to = attempt ? `${wanted.slice(0, -'.md'.length)}-relinked${attempt > 1 ? `-${attempt}` : ''}.md` : wanted;
    if (attempt && taken.has(to)) continue;
    taken.add(to);
    if (!statOrNull(to, { follow: false })) return { from, to, bytes, isThere: false };
    const there = readRegular(to);
    if (there.state !== 'read') continue;
    const known = history.files.at(to);
    const hash = sha256(bytes);
    const grewFromIt = known && history.versions.ofFile(known.id).some((version) => version.sha256 === hash);
    if (grewFromIt || sameLines(markdownDocOf(bytes), markdownDocOf(there.bytes))) {
      return { from, to, bytes, isThere: true };
    }
  }
}

function indexWrite(
  context: TargetContext,
  source: string,
  folder: string,
  copies: readonly Copy[],
): PlannedWrite | null {
  const target = inspectTarget(context, path.join(folder, INDEX_NAME));
  const bytes = bytesAt(path.join(source, INDEX_NAME));
  if (!bytes && !target.bytes) return null;
  const [ours, theirs] = [textFileOf(target.bytes), textFileOf(bytes)];
  const listed = new Set(linksIn(ours.lines, folder).flatMap((links) => links.flatMap((link) => link.targets)));
  const isListed = (file: string): boolean => listed.has(file.normalize('NFC'));
  // Claude lists the notes of a folder that has no index, but stops doing so once there is one.
  const unlisted = [
    ...(bytes
      ? []
      : copies
          .filter((copy) => !isListed(copy.to))
          .map((copy) => entryFor(folder, copy.to, textFileOf(copy.bytes).lines))),
    ...(target.bytes ? [] : notesAmong(filesUnder(folder).toSorted(), folder))
      .filter((note) => !copies.some((copy) => copy.to === note))
      .map((note) => entryFor(folder, note, textFileOf(bytesAt(note)).lines)),
  ];
  const arriving = [...movedEntries(theirs.lines, source, folder, copies, isListed), ...unlisted];
  const later = ours.lines.every(isBlank) ? arriving : withoutRepeats(arriving, ours.lines);
  const known = new Set(ours.lines.map(lineKey)).add('');
  if (later.every((line) => known.has(lineKey(line)))) return null;
  const { lines } = merge({ base: [], earlier: ours.lines, later });
  return rewrite(target, bytesOf(lines, target.bytes?.length ? ours : theirs));
}

/** The index that is there keeps its own frontmatter, and an entry that it has filed under another heading. */
function withoutRepeats(arriving: readonly string[], ours: readonly string[]): string[] {
  // A numbered step belongs to its own sequence, whatever another one says.
  const itemsOf = (lines: readonly string[]): Block[] =>
    blocksOf(lines).flatMap(({ start, children }) => (/^\s*\d/.test(lines[start] ?? '') ? [] : children));
  const known = new Set(itemsOf(ours).map(({ start }) => lineKey(ours[start] ?? '')));
  const repeats = itemsOf(arriving).filter(
    ({ start, end }) => end === start + 1 && known.has(lineKey(arriving[start] ?? '')),
  );
  const repeated = new Set(repeats.map(({ start }) => start));
  return arriving.filter((_, i) => !repeated.has(i)).slice(frontmatterLength(arriving));
}

/** The source's index lines, with links that follow renamed notes, less a second entry for a note that is listed. */
function movedEntries(
  lines: readonly string[],
  source: string,
  folder: string,
  copies: readonly Copy[],
  isListed: (file: string) => boolean,
): string[] {
  const bySource = new Map(copies.map((copy) => [copy.from.normalize('NFC'), copy]));
  const copyAt = ({ targets }: Pick<Link, 'targets'>): Copy | undefined =>
    targets.map((each) => bySource.get(each)).find(Boolean);
  const links = linksIn(lines, source);
  const mentions = Map.groupBy(links.flat(), copyAt);
  return lines.flatMap((line, i) => {
    const [first, ...others] = links[i] ?? [];
    const only = first && others.length === 0 && isEntryFor(line, first) ? copyAt(first) : undefined;
    const hasLinesBelow = /^\s+\S/.test(lines[i + 1] ?? '');
    if (!hasLinesBelow && only?.isThere && isListed(only.to) && mentions.get(only)?.length === 1) return [];
    return replaceLinks(line, links[i] ?? [], (link) => {
      const copy = copyAt(link);
      if (!copy || hrefOf(source, copy.from) === hrefOf(folder, copy.to)) return null;
      return `[${link.title}](${hrefOf(folder, copy.to)}${link.fragment})`;
    });
  });
}
