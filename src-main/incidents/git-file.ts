/** What a git repository holds of one file. Every command here only reads. */
import path from 'node:path';
import type { Store } from '../../src-shared/domain/stores.ts';
import type { Doc } from '../../src-shared/text/lines.ts';
import { docOf } from '../claude/memory-text.ts';
import { checkoutOf, gitFolderOf } from '../claude/project-key.ts';
import { namesIn, readText, statOrNull } from '../system/files.ts';
import type { Machine } from '../system/machine.ts';
import { runGit } from '../system/run-git.ts';

const REFLOG_ENTRIES = 60;
const STASHES = 10;
const COMMITS = 200;

export interface GitText extends Doc {
  readonly objectId: string;
}

interface LogEntry {
  readonly commit: string;
  readonly at: number;
  readonly subject: string;
}

/** `HEAD` went to another commit, and the checkout with it. */
interface Move {
  readonly at: number;
  readonly from: Doc | undefined;
  readonly to: Doc | undefined;
}

interface Stash {
  readonly at: number;
  readonly saved: readonly Doc[];
  readonly left: { readonly base: Doc | undefined; readonly staged: Doc | undefined };
}

interface Recent {
  readonly head: readonly LogEntry[];
  readonly stashes: readonly LogEntry[];
  /** By revision. */
  readonly texts: ReadonlyMap<string, GitText>;
}

export class GitFile {
  readonly gitFolder: string;
  readonly #machine: Machine;
  readonly #checkout: string;
  readonly #name: string;
  readonly #store: Store;
  #loaded: Recent | undefined;

  /** Null outside a repository. The file need not exist. */
  static at(machine: Machine, file: string, store: Store): GitFile | null {
    const checkout = checkoutOf(path.dirname(file));
    return checkout ? new GitFile(machine, checkout, path.relative(checkout, file), store) : null;
  }

  /** `checkout` may be a bare repository. */
  constructor(machine: Machine, checkout: string, name: string, store: Store) {
    this.gitFolder = gitFolderOf(checkout) ?? checkout;
    this.#machine = machine;
    this.#checkout = checkout;
    this.#name = name.split(path.sep).join('/');
    this.#store = store;
  }

  get staged(): GitText | undefined {
    return this.#recent.texts.get(':0');
  }

  /** In the index, the stashes and the reflog. */
  recentTexts(): GitText[] {
    return [...new Set(this.#recent.texts.values())];
  }

  /** In the latest commits that changed it, on any branch. */
  committedTexts(): GitText[] {
    const commits = this.#list('rev-list', '--all', `-${COMMITS}`, '--', `:(literal)${this.#name}`);
    return [...this.#textsAt(commits).values()];
  }

  /** Newest first. A commit moves `HEAD` too, but writes no file. */
  moves(): Move[] {
    const { head, texts } = this.#recent;
    return head.flatMap(({ commit, at, subject }, i) =>
      subject.startsWith('commit') ? [] : { at, from: texts.get(head[i + 1]?.commit ?? ''), to: texts.get(commit) },
    );
  }

  stashes(): Stash[] {
    const { stashes, texts } = this.#recent;
    return stashes.map(({ commit, at }) => {
      const [working, base, staged, untracked] = partsOfStash(commit).map((part) => texts.get(part));
      return { at, saved: [working, untracked].filter((doc) => doc !== undefined), left: { base, staged } };
    });
  }

  /** When git last stored this text. Storing one that it already has touches the object's file, or its pack. */
  storedAt({ objectId }: GitText): number {
    const common = readText(path.join(this.gitFolder, 'commondir'))?.trim() ?? '.';
    const objects = path.resolve(this.gitFolder, common, 'objects');
    const loose = statOrNull(path.join(objects, objectId.slice(0, 2), objectId.slice(2)));
    if (loose) return loose.mtimeMs;
    const packs = namesIn(path.join(objects, 'pack')).filter((name) => name.endsWith('.pack'));
    return Math.max(0, ...packs.map((name) => statOrNull(path.join(objects, 'pack', name))?.mtimeMs ?? 0));
  }

  get #recent(): Recent {
    if (this.#loaded) return this.#loaded;
    const head = this.#reflog('HEAD', REFLOG_ENTRIES);
    const stashes = this.#reflog('refs/stash', STASHES);
    const texts = this.#textsAt([
      ':0',
      'HEAD',
      'ORIG_HEAD',
      ...head.map(({ commit }) => commit),
      ...stashes.flatMap(({ commit }) => partsOfStash(commit)),
      ...this.#list('reflog', '--all', `-${REFLOG_ENTRIES}`, '--format=%H'),
    ]);
    this.#loaded = { head, stashes, texts };
    return this.#loaded;
  }

  #reflog(ref: string, limit: number): LogEntry[] {
    return this.#list('reflog', 'show', `-${limit}`, '--date=unix', '--format=%H %gd %gs', ref, '--').flatMap(
      (line) => {
        const [, commit, seconds, subject = ''] = /^(\w+) \S+@\{(\d+)\} ?(.*)/.exec(line) ?? [];
        return commit ? { commit, at: Number(seconds) * 1000, subject } : [];
      },
    );
  }

  #list(...args: string[]): string[] {
    return runGit(this.#machine, this.#checkout, args)?.toString().split('\n').filter(Boolean) ?? [];
  }

  /** Revisions that lack the file are left out. */
  #textsAt(revisions: readonly string[]): Map<string, GitText> {
    const asked = [...new Set(revisions)];
    const request = asked.map((revision) => `${revision}:${this.#name}\n`).join('');
    const blobs = blobsIn(runGit(this.#machine, this.#checkout, ['cat-file', '--batch', '--follow-symlinks'], request));
    const parsed = new Map<string, GitText>();
    const texts = new Map<string, GitText>();
    for (const [i, revision] of asked.entries()) {
      const blob = blobs[i];
      if (!blob) continue;
      const text = parsed.get(blob.objectId) ?? { ...docOf(this.#store, blob.bytes), objectId: blob.objectId };
      parsed.set(blob.objectId, text);
      texts.set(revision, text);
    }
    return texts;
  }
}

/** The working files, the commit that they were based on, the index, and the untracked files. */
function partsOfStash(commit: string): string[] {
  return [commit, `${commit}^1`, `${commit}^2`, `${commit}^3`];
}

interface GitBlob {
  readonly objectId: string;
  readonly bytes: Buffer;
}

/** The answers of `cat-file --batch`, in order; null where there is no such file. */
function blobsIn(output: Buffer | null): (GitBlob | null)[] {
  const blobs: (GitBlob | null)[] = [];
  for (let at = 0; output && at < output.length;) {
    const end = output.indexOf('\n', at);
    if (end < 0) break;
    const [, objectId = '', type, size] = /^(?:([0-9a-f]+) )?(\w+) (\d+)$/.exec(output.toString('utf8', at, end)) ?? [];
    at = size === undefined ? end + 1 : end + 1 + Number(size) + 1;
    blobs.push(type === 'blob' ? { objectId, bytes: output.subarray(end + 1, at - 1) } : null);
  }
  return blobs;
}
