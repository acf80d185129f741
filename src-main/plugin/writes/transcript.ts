/** Follows one writer's transcript, which alone knows what it loaded, and what it saw before this server started. */
import { setTimeout as sleep } from 'node:timers/promises';
import { recordsWith } from '../../claude/past/search.ts';
import type { Clue } from '../../claude/past/search.ts';
import { readStretch } from '../../claude/tail.ts';
import { statOrNull } from '../../system/files.ts';
import { asList, asObject, asText } from '../../system/json.ts';
import type { JsonObject } from '../../system/json.ts';
import { shownByAttachment, shownByCall, shownByResult, textOf } from './shown-text.ts';
import type { Shown } from './shown-text.ts';

const STRETCH = 2 ** 17;
const LONGEST_RECORD = 2 ** 23;
/** Claude Code writes its records in batches, about a tenth of a second late. */
const LONGEST_LAG_MS = 1000;
const PAUSE_MS = 10;
const SKILL_BODY = 'Base directory for this skill:';
const ATTACHMENTS = ['instructions', 'nested_memory', 'edited_text_file', 'prompt_snapshot'];

export interface TranscriptSetting {
  /** Records about other files are passed over. */
  readonly concerns: (file: string) => boolean;
  /** Asked once, if no transcript comes. */
  readonly withoutTranscript: () => Promise<Shown[]>;
}

export class Transcript {
  readonly #file: string;
  readonly #clues: readonly Clue[];
  readonly #onShown: (shown: Shown) => void;
  /** The inputs of the calls that concern memory and are not answered yet, by id. */
  readonly #calls = new Map<string, JsonObject>();
  readonly #concerns: (file: string) => boolean;
  readonly #withoutTranscript: () => Promise<Shown[]>;
  #offset = 0;
  #isNeverWritten = false;

  constructor(file: string, { concerns, withoutTranscript }: TranscriptSetting, onShown: (shown: Shown) => void) {
    this.#withoutTranscript = withoutTranscript;
    this.#file = file;
    this.#concerns = concerns;
    this.#onShown = onShown;
    this.#clues = [
      ...ATTACHMENTS.map((type) => ({ needle: Buffer.from(`"type":"${type}"`) })),
      { needle: Buffer.from(SKILL_BODY) },
      { needle: Buffer.from('"filePath":'), wants: concerns },
      { needle: Buffer.from('"file_path":'), wants: concerns },
      { needle: Buffer.from('"command":'), wants: namesMarkdown },
      { needle: Buffer.from('"tool_use_id":'), wants: (id) => this.#calls.has(id) },
    ];
  }

  /** It has been read at least as far as the model's first answer, and so past what was loaded at the start. */
  hasBegun = false;

  /** Takes in what is new. True if that mentions `toolUse`. */
  read(toolUse = ''): boolean {
    let isMentioned = false;
    const size = statOrNull(this.#file)?.size ?? 0;
    const room = Buffer.allocUnsafe(Math.max(0, Math.min(STRETCH, size - this.#offset)));
    while (this.#offset < size) {
      const short = readStretch(this.#file, this.#offset, room.length, room);
      const { bytes, end } = short.bytes.length > 0 ? short : readStretch(this.#file, this.#offset, LONGEST_RECORD);
      if (end === this.#offset) break;
      this.#offset = end;
      this.hasBegun ||= bytes.includes('"type":"assistant"');
      isMentioned ||= bytes.includes(`"${toolUse}"`);
      for (const record of recordsWith(bytes, this.#clues)) this.#shownBy(record).forEach(this.#onShown);
    }
    return isMentioned;
  }

  /** Reads until the record of this call has come, and with it all that went before. */
  async readUpTo(toolUse: string, isEnough: () => boolean): Promise<void> {
    const end = performance.now() + (this.#isNeverWritten && this.#offset === 0 ? 0 : LONGEST_LAG_MS);
    while (!this.read(toolUse) && !this.#calls.has(toolUse) && !isEnough() && performance.now() < end) {
      await sleep(PAUSE_MS);
    }
    if (this.#offset > 0 || this.#isNeverWritten) return;
    this.#isNeverWritten = true;
    for (const shown of await this.#withoutTranscript()) this.#onShown(shown);
  }

  #shownBy(record: JsonObject): Shown[] {
    const content = asObject(record.message)?.content;
    const result = asObject(record.toolUseResult);
    const skill = record.isMeta === true ? textOf(content) : '';
    return [
      ...shownByAttachment(asObject(record.attachment) ?? {}),
      ...(result ? shownByResult(result) : []),
      ...(skill.startsWith(SKILL_BODY) ? [{ file: null, text: skill }] : []),
      ...asList(content).flatMap((block) => this.#shownByBlock(asObject(block) ?? {})),
    ];
  }

  /** A subagent's records have no results of their own, and a shell command's name no file. */
  #shownByBlock(block: JsonObject): Shown[] {
    const input = asObject(block.input);
    if (block.type === 'tool_use' && input) {
      const file = asText(input.file_path);
      const isWanted = file ? this.#concerns(file) : namesMarkdown(asText(input.command) ?? '');
      if (isWanted) this.#calls.set(String(block.id), input);
      return [];
    }
    const id = String(block.tool_use_id);
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    return call && !block.is_error ? shownByCall(call, textOf(block.content)) : [];
  }
}

function namesMarkdown(command: string): boolean {
  return /\.md\b/i.test(command);
}
