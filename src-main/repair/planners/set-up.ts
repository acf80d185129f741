/** Adds what other computers last held to the files here. No line and no file that is here goes or changes. */
import path from 'node:path';
import type { Move } from '../../../src-shared/domain/backup.ts';
import type { Id } from '../../../src-shared/domain/model.ts';
import { normalize } from '../../../src-shared/text/normalize.ts';
import { count } from '../../../src-shared/wording/phrases.ts';
import { cutIndex } from '../../claude/loading/index-cut.ts';
import { INDEX_NAME, isIndex, isNote, loadedIndexKind } from '../../claude/memory-index.ts';
import { importedComputers } from '../../history/imported-computers.ts';
import { ancestorsOf, readRegular, realPathOf, statOrNull } from '../../system/files.ts';
import { Refusal } from '../../system/refusal.ts';
import type { RepairContext } from '../context.ts';
import { withAdditionsFrom } from '../formats/additions.ts';
import { areSameBytes } from '../formats/merge-bytes.ts';
import type { Plan, PlannedWrite } from '../plan.ts';
import type { Target } from '../target.ts';
import { refuseIfUnsafe } from '../writing/apply.ts';
import { codeAmong } from './set-up-code.ts';
import { entriesForNotesHere, entriesForUnlisted, unlistedAmong } from './set-up-index.ts';
import { canRunCode, inspectImportedTarget, sourcesOf, withModeOf } from './set-up-sources.ts';
import type { Source } from './set-up-sources.ts';
import { joinedText } from './set-up-text.ts';

export interface SetUpChoice {
  readonly code?: readonly Id[];
  readonly projects?: readonly string[];
}

export function planSetUp(context: RepairContext, { code = [], projects }: SetUpChoice): Plan {
  const sources = sourcesOf(context, projects);
  const setUp = new SetUp(context);
  setUp.addMemory(sources);
  setUp.addCode(sources, new Set(code));
  return setUp.plan();
}

export function moveOffers(context: RepairContext): Pick<Move, 'code' | 'arrived'> {
  const sources = sourcesOf(context);
  return {
    code: codeAmong(context, sources).pieces.map(({ offer }) => offer),
    arrived: arrivedAmong(context, sources),
  };
}

function arrivedAmong(context: RepairContext, sources: readonly Source[]): string[] {
  const projects = importedComputers(context.history.memos).flatMap((computer) => computer.projects);
  const waited = new Set<string | null>(projects.filter(({ hasWaited }) => hasWaited).map(({ key }) => key));
  const { imports, operations } = context.history;
  const wasBrought = ({ imported, version }: Source): boolean =>
    imports.brought(imported.id).some((each) => each.version === version.id && !operations.isUndone(each.operation));
  const open = sources.filter((source) => waited.has(source.imported.project) && !wasBrought(source));
  const setUp = new SetUp(context);
  setUp.addMemory(open);
  return [...new Set(setUp.taken.flatMap(({ imported }) => imported.project ?? []))];
}

class SetUp {
  readonly taken: Source[] = [];
  readonly #context: RepairContext;
  readonly #writes = new Map<string, PlannedWrite>();
  readonly #arriving = new Map<string, Uint8Array | null>();
  readonly #warnings: string[] = [];
  readonly #notes: string[] = [];
  #stayDeleted = 0;

  constructor(context: RepairContext) {
    this.#context = context;
  }

  addMemory(all: readonly Source[]): void {
    const memory = all.filter((source) => !canRunCode(source));
    for (const source of memory) this.#arriving.set(normalize(source.path), null);
    // An index comes last, since it lists only the notes that do come.
    const due = memory
      .filter(({ isHere }) => !isHere)
      .toSorted((a, b) => Number(isIndex(a)) - Number(isIndex(b)) || a.path.localeCompare(b.path));
    for (const sources of Map.groupBy(due, (source) => this.#identityOf(realPathOf(source.path))).values()) {
      this.#skippingRefused(() => this.#addFile(sources));
    }
    const indexes = new Set(memory.filter(isIndex).map((source) => source.path));
    const created = [...this.#writes.values()].filter(({ target }) => !target.bytes && isNote(target));
    for (const [index, notes] of Map.groupBy(created, ({ target }) =>
      path.join(path.dirname(target.path), INDEX_NAME),
    )) {
      if (indexes.has(index)) this.#nameUnlisted(index, notes);
      else if (statOrNull(index)) this.#skippingRefused(() => this.#listNotes(index, notes));
    }
  }

  addCode(sources: readonly Source[], ticked: ReadonlySet<Id>): void {
    const { pieces, warnings } = codeAmong(this.#context, sources);
    this.#warnings.push(...warnings);
    const unticked: string[] = [];
    for (const { offer, sources: files, writes } of pieces) {
      if (offer.files.every((file) => ticked.has(file))) this.#skippingRefused(() => this.#take(writes, files));
      else unticked.push(`“${offer.name}”`);
    }
    if (unticked.length > 0) this.#notes.push(`Not brought over, because they can run code: ${unticked.join(', ')}.`);
  }

  plan(): Plan {
    const deleted = count(this.#stayDeleted, 'file that was deleted here stays', 'files that were deleted here stay');
    const writes = [...this.#writes.values()];
    return {
      kind: 'set-up',
      writes,
      brings: this.taken.map(({ imported, version }) => ({ imported: imported.id, version: version.id })),
      alwaysAsk: true,
      warnings: [...this.#warnings, ...writes.flatMap((write) => this.#overflowOf(write))],
      notes: [...this.#notes, ...(this.#stayDeleted > 0 ? [`${deleted} deleted.`] : [])],
    };
  }

  #addFile(sources: readonly Source[]): void {
    const [first] = sources;
    if (!first) return;
    const target = withModeOf(inspectImportedTarget(this.#context, first), first);
    const joined = joinedText(this.#context, target, sources, this.#arriving);
    if (joined.staysDeleted) this.#stayDeleted++;
    if (!joined.bytes || areSameBytes(joined.bytes, target.bytes)) return;
    const isNewIndex = !target.bytes && isIndex(target);
    const entries = isNewIndex ? entriesForNotesHere(target.path, joined.bytes, this.#arriving) : [];
    const bytes = withEntries(target, joined.bytes, entries);
    this.#take([{ target, bytes }], joined.sources);
    this.#warnings.push(...joined.warnings);
    for (const source of sources) this.#arriving.set(normalize(source.path), bytes);
  }

  /** Where the other computer had no index, Claude saw its notes without one. Here it would not. */
  #listNotes(index: string, notes: readonly PlannedWrite[]): void {
    const target = inspectImportedTarget(this.#context, { path: index, store: 'auto-memory' });
    if (!target.bytes) return;
    const texts = notes.map(({ target: note, bytes }) => ({ note: note.path, bytes }));
    const entries = entriesForUnlisted(index, target.bytes, texts);
    if (entries.length > 0) this.#take([{ target, bytes: withEntries(target, target.bytes, entries) }], []);
  }

  /** An entry that was deleted here stays deleted, even if its note is new. */
  #nameUnlisted(index: string, notes: readonly PlannedWrite[]): void {
    const here = readRegular(index);
    if (here.state !== 'read') return;
    const texts = notes.map(({ target, bytes }) => ({ note: target.path, bytes }));
    for (const { note } of unlistedAmong(index, this.#arriving.get(normalize(index)) ?? here.bytes, texts))
      this.#warnings.push(`${note} is not listed in ${INDEX_NAME}, so Claude may not find it.`);
  }

  #take(writes: readonly PlannedWrite[], sources: readonly Source[]): void {
    refuseIfUnsafe(this.#context, { kind: 'set-up', writes });
    for (const { target } of writes) {
      const isTaken = (file: string): boolean => this.#writes.has(this.#identityOf(file));
      const rival = [target.realPath, ...ancestorsOf(target.realPath)].find(isTaken);
      if (rival) throw new Refusal(`Cannot write ${target.path}, because another file goes to ${rival}.`);
    }
    for (const write of writes) this.#writes.set(this.#identityOf(write.target.realPath), write);
    this.taken.push(...sources);
  }

  /** One file that cannot be written is named, and holds up no other. */
  #skippingRefused(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#warnings.push(error.message.replace(/,? (?:so nothing was written|Nothing was (?:changed|written)\.)/, ''));
    }
  }

  /** Two names that Linux tells apart may be one file elsewhere. */
  #identityOf(file: string): string {
    return this.#context.machine.platform === 'linux' ? file : normalize(file).toLowerCase();
  }

  #overflowOf({ target, bytes }: PlannedWrite): string[] {
    const place = this.#context.locations.layout.placeOf(target.path);
    const kind = place && loadedIndexKind(target.path, place);
    const past = kind && bytes ? cutIndex(bytes, kind).past.length : 0;
    if (past === 0) return [];
    return [`${target.path} is then ${count(past, 'line')} longer than Claude loads. The check-up can shorten it.`];
  }
}

function withEntries(index: Target, bytes: Uint8Array, entries: readonly string[]): Uint8Array {
  return entries.length > 0 ? withAdditionsFrom(index, bytes, Buffer.from(entries.join('\n')), new Set()) : bytes;
}
