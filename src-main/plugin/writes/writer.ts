/** One session or subagent, and what it knows of the kept files. */
import path from 'node:path';
import { isBinary } from '../../../src-shared/text/binary.ts';
import { decode } from '../../../src-shared/text/encoding.ts';
import { lineKey, splitLines } from '../../../src-shared/text/lines.ts';
import { isGone, readRegular, readText, realPathOf, signatureOf, statOrNull } from '../../system/files.ts';
import { asObject, asText } from '../../system/json.ts';
import type { HookCall } from '../hook-call.ts';
import { hashOf, SeenLines } from './seen-lines.ts';
import { shownByResult } from './shown-text.ts';
import { Transcript } from './transcript.ts';
import type { TranscriptSetting } from './transcript.ts';

/** Read has lost bytes that are not UTF-8, or may have cut a long line. */
const INEXACT = /[\0\uFFFD]|^[^\n]{2000}/m;
/** Read may answer only that a file is unchanged. After this many such answers, reading cannot cure a refusal. */
const MOST_EMPTY_READS = 2;

export interface UnseenLine {
  /** From 1. */
  readonly number: number;
  readonly hash: number;
}

interface Refusal {
  readonly signature: string;
  emptyReads: number;
}

/** A Write that was checked, and its file as it was then. */
interface Check {
  readonly toolUse: string;
  readonly bytes: Buffer;
}

export class Writer {
  readonly #seen = new SeenLines();
  readonly #transcript: Transcript;
  /** These two go by real path. */
  readonly #loaded = new Set<string>();
  readonly #refusals = new Map<string, Refusal>();
  #lastCheck: Check | null = null;

  constructor({ transcript, agent }: HookCall, setting: TranscriptSetting) {
    const subagents = path.join(transcript.replace(/\.jsonl$/, ''), 'subagents');
    const file = agent ? path.join(subagents, `agent-${agent}.jsonl`) : transcript;
    this.#transcript = new Transcript(file, setting, (shown) => {
      this.#seen.add(shown.file, shown.text);
      if (shown.isLoaded && shown.file) this.#loaded.add(realPathOf(shown.file));
    });
  }

  /** An import can have any name, so only its loading shows that it is memory. */
  async hasLoaded(file: string, toolUse: string): Promise<boolean> {
    await this.#transcript.readUpTo(toolUse, () => this.#transcript.hasBegun);
    return this.#loaded.has(realPathOf(file));
  }

  /** After a Read, a Write or an Edit has succeeded. */
  learnFrom({ tool, response }: HookCall, file: string): void {
    for (const { text } of shownByResult(response)) this.#seen.add(file, text);
    if (tool !== 'Read') return;
    const refusal = this.#standingRefusal(file);
    const { content, startLine, numLines } = asObject(response.file) ?? {};
    const text = asText(content);
    if (!text) {
      if (refusal) refusal.emptyReads++;
    } else if (refusal || INEXACT.test(text)) {
      // However Read spelt these lines, it has shown all of them that it can.
      const first = Number(startLine) - 1;
      const lines = readText(file)?.split('\n') ?? [];
      this.#seen.add(file, lines.slice(first, first + Number(numLines)).join('\n'));
    }
  }

  /** The lines that `content` would drop from the file, and that this writer never saw. Each counts once. */
  async unseenLinesLost(file: string, content: string, toolUse: string): Promise<UnseenLine[]> {
    if ((this.#standingRefusal(file)?.emptyReads ?? 0) >= MOST_EMPTY_READS) return [];
    const real = realPathOf(file);
    const reading = readRegular(real);
    if (isGone(real)) this.#lastCheck = { toolUse, bytes: Buffer.alloc(0) };
    if (reading.state !== 'read' || isBinary(reading.bytes)) return [];
    this.#lastCheck = { toolUse, bytes: Buffer.from(reading.bytes) };
    const lines = splitLines(decode(reading.bytes).text);
    const dropped = droppedLines(lines, splitLines(content));
    const unseen = (): UnseenLine[] => dropped.filter(({ hash }) => !this.#seen.has(real, hash));
    if (unseen().length > 0) await this.#transcript.readUpTo(toolUse, () => unseen().length === 0);
    const lost = await withoutStamps(unseen(), lines);
    if (lost.length === 0) this.#refusals.delete(real);
    else if (!this.#standingRefusal(file)) {
      this.#refusals.set(real, { signature: signatureOf(reading.stats), emptyReads: 0 });
    }
    return lost;
  }

  /** After a Write: the unseen lines that it dropped because they came after its check. No hook runs in between. */
  async linesLostSinceCheck({ toolUse, response }: HookCall, file: string): Promise<UnseenLine[]> {
    const check = this.#lastCheck;
    this.#lastCheck = null;
    const replaced = asText(response.originalFile);
    if (check?.toolUse !== toolUse || !replaced) return [];
    // Claude Code takes for UTF-8 some files that are not.
    const known = [decode(check.bytes).text, check.bytes.toString(), asText(response.content) ?? ''];
    const lines = splitLines(replaced);
    const real = realPathOf(file);
    const unseen = droppedLines(
      lines,
      known.flatMap((text) => splitLines(text)),
    ).filter(({ hash }) => !this.#seen.has(real, hash));
    return withoutStamps(unseen, lines);
  }

  /** The last refusal, if the file has not changed since. */
  #standingRefusal(file: string): Refusal | null {
    const refusal = this.#refusals.get(realPathOf(file));
    const stats = refusal && statOrNull(file);
    return stats && signatureOf(stats) === refusal.signature ? refusal : null;
  }
}

/** Blank lines and rules say nothing, so dropping them loses nothing. */
function droppedLines(before: readonly string[], after: readonly string[]): UnseenLine[] {
  const kept = new Set(after);
  const gone = before.flatMap((text, index) =>
    !kept.has(text) && lineKey(text) ? { number: index + 1, hash: hashOf(text) } : [],
  );
  const accountedFor = new Set(gone.length > 0 ? after.map(hashOf) : []);
  return gone.filter(({ hash }) => {
    const isNew = !accountedFor.has(hash);
    accountedFor.add(hash);
    return isNew;
  });
}

async function withoutStamps(unseen: UnseenLine[], lines: readonly string[]): Promise<UnseenLine[]> {
  if (unseen.length === 0 || !lines[0]?.startsWith('---')) return unseen;
  // It brings the parsers of Markdown and YAML along, which few sessions ever need.
  const { keyedLines } = await import('../../claude/memory-text.ts');
  const keyed = keyedLines(lines);
  return unseen.filter(({ number }) => keyed[number - 1]?.key);
}
