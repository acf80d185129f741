/** Reads a memory file the moment that it may have changed, and tells a deleted file from one that is out of reach. */
import path from 'node:path';
import {
  ancestorsOf,
  driveIsAbsent,
  isFolder,
  isGone,
  namesIn,
  readRegular,
  realPathOf,
  signatureOf,
  statOrNull,
} from '../system/files.ts';
import { Settler } from './settler.ts';
import type { Capture } from './settler.ts';
import type { SkillFilter } from './skill-filter.ts';

/** How long after one of Claude Code's temporary files a change still counts as its write. */
const CLAUDE_WRITE_MS = 1000;

interface ReaderOptions {
  readonly known: Iterable<readonly [string, string]>;
  readonly now: () => number;
  readonly mayRead: (file: string, realPath: string) => boolean;
  readonly skills: SkillFilter;
  readonly settled: (capture: Capture) => void;
}

export class Reader {
  /** The signature of each file as last read. */
  readonly known: Map<string, string>;
  readonly problems = new Map<string, string>();
  readonly settler: Settler;
  readonly #mayRead: ReaderOptions['mayRead'];
  readonly #now: () => number;
  readonly #claudeWrites = new Map<string, number>();
  readonly #skills: SkillFilter;
  /** Files whose first reading has not settled yet. */
  readonly #arriving = new Set<string>();

  constructor({ known, now, mayRead, skills, settled }: ReaderOptions) {
    this.#skills = skills;
    this.#mayRead = mayRead;
    this.known = new Map(known);
    this.#now = now;
    this.settler = new Settler({
      settled: (capture) => {
        this.#arriving.delete(capture.path);
        settled(capture);
      },
      recheck: (file) => this.#recheck(file),
    });
  }

  expectClaudeWrite(file: string): void {
    this.#claudeWrites.set(file, performance.now());
  }

  read(file: string, { live }: { readonly live: boolean }): void {
    this.problems.delete(file);
    const realPath = realPathOf(file);
    if (!this.#mayRead(file, realPath)) {
      // The survey says why it is left out.
      if (isGone(file)) this.#missing(file);
      return;
    }
    if (this.#skills.skips(file)) return this.#skip(file);
    const reading = readRegular(realPath);
    if (reading.state === 'missing') return this.#missing(file);
    if (reading.state === 'unreadable') {
      this.problems.set(file, `This file is skipped, because ${reading.cause}. Its earlier versions are kept.`);
      return;
    }
    const { bytes, stats } = reading;
    const signature = signatureOf(stats);
    if (!this.known.has(file) && !this.settler.holds(file)) this.#arriving.add(file);
    if (this.#arriving.has(file) && this.#skills.skipsBytes(file, bytes, signature)) return this.#skip(file);
    const seenAt = this.#now();
    const byClaude = performance.now() - (this.#claudeWrites.get(file) ?? -Infinity) < CLAUDE_WRITE_MS;
    if (signature !== this.known.get(file)) this.#claudeWrites.delete(file);
    this.known.set(file, signature);
    const facts = { inode: stats.ino, mode: stats.mode & 0o7777, modifiedAt: stats.mtimeMs, byClaude };
    const changedAt = Math.min(stats.ctimeMs, seenAt);
    const capture = { path: file, realPath, bytes, signature, seenAt, changedAt, ...facts };
    this.settler.offer(capture, live ? 0 : Math.max(0, Date.now() - stats.ctimeMs));
  }

  /** A kept file stays as it was last stored: the emptiness before a large write is no version of it. */
  #skip(file: string): void {
    const isNew = this.#arriving.delete(file);
    if (isNew) this.known.delete(file);
    if (isNew || this.settler.holdsBlank(file)) this.settler.drop(file);
  }

  #recheck(file: string): void {
    const stats = statOrNull(file);
    if ((stats ? signatureOf(stats) : undefined) !== this.known.get(file)) this.read(file, { live: true });
  }

  #missing(file: string): void {
    const signature = this.known.get(file);
    const realPath = realPathOf(file);
    const isLink = statOrNull(file, { follow: false })?.isSymbolicLink();
    if (signature === undefined && file.includes('\uFFFD') && namesIn(path.dirname(file)).includes(path.basename(file)))
      this.problems.set(file, 'This file is skipped, because its name is not valid UTF-8. Rename it.');
    if (isLink) this.problems.set(file, `This link leads to ${realPath}, which does not exist.`);
    if (signature === undefined || (isLink && !isFolder(path.dirname(realPath)))) return;
    if (driveIsAbsent(file, signature)) {
      this.problems.set(file, 'The drive that holds this file is not connected. Watching goes on when it is back.');
      return;
    }
    this.known.delete(file);
    const at = this.#now();
    // The file went no later than its folder last changed.
    const folder = statOrNull(ancestorsOf(realPath).find(isFolder) ?? realPath);
    const times = { seenAt: at, changedAt: at, modifiedAt: Math.min(at, folder?.ctimeMs ?? at) };
    this.settler.offer({
      path: file,
      realPath,
      bytes: null,
      signature: '',
      inode: 0,
      mode: null,
      byClaude: false,
      ...times,
    });
  }
}
