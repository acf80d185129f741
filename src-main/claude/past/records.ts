/** What one record says about files, in plain terms. The format is internal, so anything unknown says nothing. */
import { asList, asObject, asText } from '../../system/json.ts';
import type { JsonObject } from '../../system/json.ts';
import type { Replacement } from './replay.ts';

interface Change {
  /** The text that was found, if the record has it. Line ends are made LF. */
  readonly original: string | null;
  readonly patch: unknown;
}

export interface Write extends Change {
  readonly type: 'write';
  readonly text: string;
  readonly created: boolean;
  /** The text is what was written, not just what was asked for. */
  readonly final: boolean;
}

export interface Edit extends Change {
  readonly type: 'edit';
  readonly replacement: Replacement | null;
  /** Somebody else had changed the file since the session last saw it. */
  readonly stale: boolean;
}

export interface Look {
  /** A `read` has lost CRLF and the BOM; `raw` has not. */
  readonly type: 'read' | 'raw' | 'loaded';
  /** Null where only a part was read. */
  readonly text: string | null;
}

/** The path is as the record spells it. */
export type Statement = { readonly file: unknown } & (Write | Edit | Look);

const CUT_INDEX_WARNING = /\n\n> WARNING: MEMORY\.md is [^\n]*$/;
const NUMBERED_LINE = /^ *(\d+)[\t→]/;
/** Read may stop here without saying so. */
const MOST_LINES_READ = 2000;

/** An empty file is a text too. */
function textOrNull(value: unknown): string | null {
  return typeof value === 'string' ? value : null;
}

function replacementOf(from: unknown, to: unknown, all: unknown): Replacement | null {
  return typeof from === 'string' && typeof to === 'string' ? { from, to, all: all === true } : null;
}

function readOf(file: JsonObject): Statement {
  const isWhole = file.startLine === 1 && file.numLines === file.totalLines && !file.truncatedByTokenCap;
  return { type: 'read', file: file.filePath, text: isWhole ? textOrNull(file.content) : null };
}

function inResult(result: JsonObject): Statement[] {
  const read = asObject(result.file);
  if (read) return result.type === 'text' ? [readOf(read)] : [];
  const change = { file: result.filePath, original: textOrNull(result.originalFile), patch: result.structuredPatch };
  const text = textOrNull(result.content);
  if (text !== null && (result.type === 'create' || result.type === 'update')) {
    return [{ ...change, type: 'write', text, created: result.type === 'create', final: true }];
  }
  const replacement = replacementOf(result.oldString, result.newString, result.replaceAll);
  if (!replacement && asList(change.patch).length === 0) return [];
  return [{ ...change, type: 'edit', replacement, stale: result.staleRecovered === true }];
}

function inAttachment(attachment: JsonObject): Statement[] {
  const content = asObject(attachment.content);
  if (attachment.type === 'file' && content && !attachment.truncated) return inResult(content);
  if (attachment.type === 'nested_memory' && content) {
    const raw = textOrNull(content.contentDiffersFromDisk === false ? content.content : content.rawContent);
    return [{ type: raw === null ? 'loaded' : 'raw', file: content.path, text: raw ?? asText(content.content) }];
  }
  if (attachment.type !== 'instructions') return [];
  return asList(attachment.files)
    .map(asObject)
    .map((each) => ({
      type: 'loaded',
      file: each?.path,
      text: asText(each?.content)?.replace(CUT_INDEX_WARNING, '') ?? null,
    }));
}

export function statementsIn(record: JsonObject): Statement[] {
  const result = asObject(record.toolUseResult);
  return result ? inResult(result) : inAttachment(asObject(record.attachment) ?? {});
}

function withoutNumbers(answer: string): string | null {
  const [listing = ''] = answer.split(/\n+<system-reminder>/, 1);
  const lines = listing.split('\n');
  const isWhole = lines.every((line, index) => NUMBERED_LINE.exec(line)?.[1] === String(index + 1));
  if (!isWhole || lines.length === MOST_LINES_READ) return null;
  return lines.map((line) => line.replace(NUMBERED_LINE, '')).join('\n');
}

/** A subagent's transcript has only what the model asked for, and what it was told. */
export function statementsInCall(call: JsonObject, result: JsonObject): Statement[] {
  const input = asObject(call.input);
  if (!input || result.is_error) return [];
  const answer = asText(result.content) ?? asText(asObject(asList(result.content)[0])?.text) ?? '';
  const change = { file: input.file_path, original: null, patch: null };
  if (call.name === 'Read') {
    const isRange = input.offset !== undefined || input.limit !== undefined;
    return [{ type: 'read', file: input.file_path, text: isRange ? null : withoutNumbers(answer) }];
  }
  if (call.name === 'Write' && typeof input.content === 'string') {
    const created = answer.startsWith('File created');
    return [{ ...change, type: 'write', text: input.content, created, final: false }];
  }
  if (call.name !== 'Edit') return [];
  const replacement = replacementOf(input.old_string, input.new_string, input.replace_all);
  return [{ ...change, type: 'edit', replacement, stale: false }];
}
