/** Takes instruction files in one by one, with their imports, and notes what is left out. */
import path from 'node:path';
import picomatch from 'picomatch';
import { IMPORT_HOPS } from '../../../src-shared/domain/loading.ts';
import type { LaterFile, LoadedFile, LoadKind, SkippedFile, SkipReason } from '../../../src-shared/domain/loading.ts';
import { decode } from '../../../src-shared/text/encoding.ts';
import { ancestorsOf, isFolder, isWithin, readRegular, realPathOf, statOrNull } from '../../system/files.ts';
import { composed } from '../../system/paths.ts';
import { importsIn, isTextType, looksLikeFile, withoutClosingMarks } from './imports.ts';
import { asUtf8, contentOf, countLines, inTime, LARGEST_LOADED } from './markdown.ts';
import { MOST_RULE_ENTRIES, pathsOf, walkFolder } from './rules.ts';

const MOST_FILES = 10_000;
const PATIENCE_MS = 10_000;

export interface LaunchContext {
  readonly platform: NodeJS.Platform;
  readonly home: string;
  readonly folder: string;
  readonly excludes: readonly string[];
  readonly mayGoOutside: () => boolean;
}

interface Route {
  readonly kind: LoadKind;
  readonly isRule?: boolean;
  readonly importedBy?: string;
  readonly hops?: number;
}

/** The folder that a file belongs to: its first importer's, and for anything under a `.claude`, the one that holds that. */
function levelOf(file: string, importers: ReadonlyMap<string, string | null>): string {
  const importer = importers.get(file);
  if (importer) return levelOf(importer, importers);
  const dot = file.lastIndexOf(`${path.sep}.claude${path.sep}`);
  return dot < 0 ? path.dirname(file) : file.slice(0, dot);
}

export class Gathering {
  readonly files: LoadedFile[] = [];
  readonly later: LaterFile[] = [];
  readonly #skipped = new Map<string, SkippedFile>();
  readonly #taken = new Set<string>();
  readonly #contents = new Map<LoadedFile, string>();
  readonly #deadline = performance.now() + PATIENCE_MS;
  readonly #around: LaunchContext;

  constructor(around: LaunchContext) {
    this.#around = around;
  }

  /** A file that one route drops and another loads is not left out. */
  get skipped(): SkippedFile[] {
    const loaded = new Set([...this.files, ...this.later].map((file) => realPathOf(file.path)));
    return [...this.#skipped.values()].filter((file) => file.reason === 'utf-16' || !loaded.has(realPathOf(file.path)));
  }

  skip(file: string, reason: SkipReason, detail: string | null = null, importedBy: string | null = null): void {
    this.#skipped.set(`${file}\0${importedBy}`, { path: file, reason, importedBy, detail });
  }

  skipIfThere(file: string, reason: SkipReason, detail: string | null = null): void {
    if (statOrNull(file)?.isFile()) this.skip(file, reason, detail);
  }

  exclusionOf(file: string): string | null {
    const { excludes, platform } = this.#around;
    if (excludes.length === 0) return null;
    const slashed = composed(file, platform).replaceAll(path.sep, '/');
    return excludes.find((glob) => inTime(() => picomatch.isMatch(slashed, glob, { dot: true }))) ?? null;
  }

  /** The bytes of a file that Claude can read, or null. */
  read(file: string, importedBy: string | null = null): Uint8Array | null {
    const reading = readRegular(file, LARGEST_LOADED);
    if (reading.state === 'read') {
      if (decode(reading.bytes).encoding.startsWith('utf-16')) this.skip(file, 'utf-16', null, importedBy);
      return reading.bytes;
    }
    if (reading.state === 'unreadable') {
      const isTooLarge = (statOrNull(file)?.size ?? 0) > LARGEST_LOADED;
      this.skip(file, isTooLarge ? 'too-large' : 'unreadable', reading.cause, importedBy);
    } else if (statOrNull(file, { follow: false })) {
      this.skip(file, 'unreadable', 'its link leads nowhere', importedBy);
    }
    return null;
  }

  addText(file: string, kind: LoadKind, content: string, importedBy: string | null = null): void {
    const lines = countLines(content);
    const size = content.length;
    const loaded = { path: file, kind, loadedLines: lines, totalLines: lines, size, importedBy, cut: null };
    this.files.push(loaded);
    this.#contents.set(loaded, content);
  }

  add(file: string, route: Route): void {
    const { kind, isRule, importedBy = null, hops = 0 } = route;
    if (!statOrNull(file, { follow: false })) return;
    const real = realPathOf(file);
    if (this.#taken.has(real)) return;
    if (this.#taken.size >= MOST_FILES || performance.now() > this.#deadline) {
      return this.skip(file, 'unreadable', 'Stillkept gave up after the files before it', importedBy);
    }
    const exclusion = kind === 'managed' ? null : this.exclusionOf(file);
    if (exclusion) return this.skip(file, 'excluded', exclusion, importedBy);
    if (!isTextType(file)) return this.skip(file, 'not-text', null, importedBy);
    this.#taken.add(real);
    const bytes = this.read(file, importedBy);
    if (!bytes) return;
    const text = asUtf8(bytes);
    const content = contentOf(text);
    if (!content) return this.skip(file, 'empty', null, importedBy);
    const patterns = isRule ? pathsOf(text) : null;
    if (patterns) this.later.push({ path: file, when: { type: 'paths', patterns } });
    else this.addText(file, kind, content, importedBy);

    for (const mention of importsIn(text, file, this.#around.home)) {
      const target = mention.path;
      const drop = (reason: SkipReason): void => this.skip(target, reason, null, file);
      if (isFolder(target)) continue;
      if (!statOrNull(target)) {
        const meant = withoutClosingMarks(target);
        if (statOrNull(meant)?.isFile()) this.skip(meant, 'import-punctuation', mention.written, file);
        else if (looksLikeFile(mention)) drop('import-missing');
      } else if (this.#isBarred(target, kind)) drop('outside-not-approved');
      else if (hops >= IMPORT_HOPS) drop('import-too-deep');
      else this.add(target, { ...route, importedBy: file, hops: hops + 1 });
    }
  }

  addRules(folder: string, kind: LoadKind): void {
    const leadsOutside = (step: string): boolean => realPathOf(step) !== step && this.#isBarred(realPathOf(step), kind);
    const { files, entries } = walkFolder(folder, MOST_RULE_ENTRIES);
    if (entries >= MOST_RULE_ENTRIES) this.skip(folder, 'unreadable', 'it holds more than Stillkept looks through');
    for (const file of files) {
      const real = realPathOf(file);
      const exclusion = kind === 'managed' || real === file ? null : this.exclusionOf(file);
      if (!file.endsWith('.md')) {
        if (/\.(?:md|mdc|markdown)$/i.test(file)) this.skipIfThere(file, 'never-loaded-name');
      } else if (exclusion) this.skip(file, 'excluded', exclusion);
      else if ([file, ...ancestorsOf(file).filter((each) => isWithin(folder, each))].some(leadsOutside))
        this.skipIfThere(file, 'outside-not-approved');
      else this.add(real, { kind, isRule: true });
    }
  }

  /**
   * AGENTS.md files join last. Each goes before the first file of a deeper folder, and is dropped, like any of its
   * imports, if a project file says the very same.
   */
  addAgentsFiles(files: readonly string[]): void {
    const isProjects = ({ kind }: LoadedFile): boolean => kind === 'project' || kind === 'local';
    const said = new Set(this.files.filter(isProjects).map((file) => this.#contents.get(file)));
    for (const file of files) {
      const before = this.files.length;
      this.add(file, { kind: 'project' });
      const added = this.files.splice(before).filter((each) => !said.has(this.#contents.get(each)));
      if (added.length === 0) continue;
      const importers = new Map(this.files.map((each) => [each.path, each.importedBy]));
      const level = levelOf(file, importers);
      const deeper = this.files.findIndex((each) => {
        const other = levelOf(each.path, importers);
        return isProjects(each) && other !== level && isWithin(level, other);
      });
      this.files.splice(deeper < 0 ? before : deeper, 0, ...added);
    }
  }

  /** Whether a file's text is loaded already, under another name. */
  isRepeat(file: string): boolean {
    const reading = readRegular(file, LARGEST_LOADED);
    const content = reading.state === 'read' ? contentOf(asUtf8(reading.bytes)) : null;
    return content === '' || [...this.#contents.values()].some((each) => each === content);
  }

  #isBarred(file: string, kind: LoadKind): boolean {
    const isInside = [file, realPathOf(file)].every((each) => isWithin(this.#around.folder, each));
    return kind !== 'user' && !isInside && !this.#around.mayGoOutside();
  }
}
