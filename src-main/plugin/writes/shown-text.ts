/** What a tool's result or an attachment put before the model. The format is internal, so anything unknown shows nothing. */
import { asList, asObject, asText } from '../../system/json.ts';
import type { JsonObject } from '../../system/json.ts';

export interface Shown {
  /** Null if the text came without a path. */
  readonly file: string | null;
  readonly text: string;
  /** Claude Code loaded it as instructions. */
  readonly isLoaded?: true;
}

const LINE_NUMBER = /^ *\d+[\t→]/gm;
const QUOTED = /'([^']*)'|"([^"]*)"/g;

function shown(file: unknown, ...texts: unknown[]): Shown[] {
  const text = texts.filter((each) => typeof each === 'string').join('\n');
  return typeof file === 'string' || file === null ? [{ file, text }] : [];
}

function loaded(file: unknown): Shown[] {
  const entry = asObject(file);
  return shown(entry?.path, entry?.content).map((each) => ({ ...each, isLoaded: true }));
}

/** An edit may change part of a line, and only the patch has that line whole. */
function addedLines(patch: unknown): string[] {
  return asList(patch)
    .flatMap((hunk) => asList(asObject(hunk)?.lines))
    .flatMap((line) => (typeof line === 'string' && line.startsWith('+') ? line.slice(1) : []));
}

/** For Read, Write and Edit. */
export function shownByResult(result: JsonObject): Shown[] {
  const read = asObject(result.file);
  if (read) return shown(read.filePath, read.content);
  return shown(result.filePath, result.content, result.newString, ...addedLines(result.structuredPatch));
}

export function shownByAttachment(attachment: JsonObject): Shown[] {
  switch (attachment.type) {
    case 'instructions':
      return asList(attachment.files).flatMap(loaded);
    case 'nested_memory':
      return loaded(attachment.content);
    case 'file':
      return shownByResult(asObject(attachment.content) ?? {});
    case 'edited_text_file':
      return shown(attachment.filename, asText(attachment.snippet)?.replace(LINE_NUMBER, ''));
    case 'prompt_snapshot':
      // A subagent's notebook and definition are part of its prompt.
      return shown(null, ...[attachment.systemPrompt].flat());
    default:
      return [];
  }
}

/** The text of a message or of a tool's answer, which is a string or a list of blocks. */
export function textOf(content: unknown): string {
  return (
    asText(content) ??
    asList(content)
      .map((block) => asText(asObject(block)?.text) ?? '')
      .join('\n')
  );
}

/** For a call that succeeded, where only what the model asked for and was told is known. */
export function shownByCall(input: JsonObject, answer: string): Shown[] {
  const command = asText(input.command);
  const told = answer.replace(LINE_NUMBER, '');
  if (!command) return shown(input.file_path, input.content, input.new_string, told);
  const echoed = Array.from(command.matchAll(QUOTED), ([, single, double]) =>
    (single ?? double)?.replaceAll('\\n', '\n'),
  );
  return shown(null, command, ...echoed, told);
}
