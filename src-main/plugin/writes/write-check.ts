/** Lets writers take turns on a kept file, and refuses a Write that would drop lines which its writer never saw. */
import { count, plainLine } from '../../../src-shared/wording/phrases.ts';
import { KeptPaths } from '../../claude/kept-paths.ts';
import { leaveRecord } from '../../claude/plugin-records.ts';
import { isGone } from '../../system/files.ts';
import type { Machine } from '../../system/machine.ts';
import { isMarkdownName } from '../../system/paths.ts';
import type { HookAnswer, HookCall, HookHandler, HookSetting } from '../hook-call.ts';
import type { TranscriptSetting } from './transcript.ts';
import { Turns } from './turns.ts';
import { Writer } from './writer.ts';
import type { UnseenLine } from './writer.ts';

const FILE_TOOLS = new Set(['Read', 'Write', 'Edit']);
/** One that is let go learns it all again from its transcript. */
const MOST_WRITERS = 32;

export function checkWrites(setting: HookSetting): HookHandler {
  const check = new WriteCheck(setting);
  return (call, signal) => check.hear(call, signal);
}

class WriteCheck {
  readonly #machine: Machine;
  readonly #kept: KeptPaths;
  readonly #turns: Turns;
  readonly #transcripts: TranscriptSetting;
  /** The one that was heard from last comes last. */
  readonly #writers = new Map<string, Writer>();

  constructor({ machine, project }: HookSetting) {
    this.#machine = machine;
    const folder = project ?? process.cwd();
    const startedAt = Date.now();
    this.#transcripts = {
      concerns: (file) => this.#mayBeKept(file),
      withoutTranscript: async () => {
        // It brings parsers along, which few sessions ever need.
        const { loadedAtStart } = await import('./loaded-at-start.ts');
        return loadedAtStart(machine, folder, startedAt);
      },
    };
    this.#kept = new KeptPaths(machine, folder);
    this.#turns = new Turns(machine);
  }

  async hear(call: HookCall, signal: AbortSignal): Promise<HookAnswer> {
    // A refused permission ends a call with no event of its own, so whatever the writer does next ends its turn.
    this.#turns.release(idOf(call));
    const { event, tool, file } = call;
    if (!file || !FILE_TOOLS.has(tool)) return {};
    if (event === 'PreToolUse' && tool !== 'Read') return this.#beforeWrite(call, file, signal);
    if (event === 'PostToolUse' && this.#mayBeKept(file)) return this.#afterCall(call, file);
    return {};
  }

  async #afterCall(call: HookCall, file: string): Promise<HookAnswer> {
    const writer = this.#writerOf(call);
    writer.learnFrom(call, file);
    const lost = call.tool === 'Write' ? await writer.linesLostSinceCheck(call, file) : [];
    return lost.length > 0 ? { context: lateLossNotice(file, lost) } : {};
  }

  async #beforeWrite(call: HookCall, file: string, signal: AbortSignal): Promise<HookAnswer> {
    const writer = this.#writerOf(call);
    const kept = this.#kept.find(file);
    const mayBeImport = !kept && isMarkdownName(file) && !isGone(file);
    if (!kept && !(mayBeImport && (await writer.hasLoaded(file, call.toolUse)))) return {};
    await this.#turns.take(idOf(call), file, signal);

    const { content } = call.input;
    if (call.tool !== 'Write' || typeof content !== 'string') return {};
    const lost = await writer.unseenLinesLost(file, content, call.toolUse);
    if (lost.length === 0 || signal.aborted) return {};
    this.#turns.release(idOf(call));
    leaveRecord(this.#machine, {
      kind: 'prevented',
      path: kept?.path ?? file,
      session: call.session,
      ...(call.agent && { subagent: call.agent }),
      lines: lost.length,
    });
    return { deny: reasonFor(file, lost) };
  }

  #mayBeKept(file: string): boolean {
    return isMarkdownName(file) || this.#kept.find(file) !== null;
  }

  #writerOf(call: HookCall): Writer {
    const id = idOf(call);
    const writer = this.#writers.get(id) ?? new Writer(call, this.#transcripts);
    this.#writers.delete(id);
    this.#writers.set(id, writer);
    for (const oldest of [...this.#writers.keys()].slice(0, -MOST_WRITERS)) this.#writers.delete(oldest);
    return writer;
  }
}

function idOf({ session, agent }: HookCall): string {
  return `${session}/${agent ?? ''}`;
}

function lateLossNotice(file: string, lost: readonly UnseenLine[]): string {
  return (
    `Stillkept: this write dropped ${count(lost.length, 'line')} of ${plainLine(file)} that another writer added while it waited, and that you have not seen. ` +
    'Tell the user now, and offer to look for what was dropped in Stillkept’s history.'
  );
}

function reasonFor(file: string, lost: readonly UnseenLine[]): string {
  const first = lost[0]?.number;
  const last = lost.at(-1)?.number;
  const where = first === last ? `at line ${first}` : `between lines ${first} and ${last}`;
  return (
    `Stillkept stopped this write: it would drop ${count(lost.length, 'line')} of ${plainLine(file)} that you have not seen, ${where}. ` +
    'Read the file again, with offset and limit if it is long, then write it again and keep what should stay.'
  );
}
