/** What a stretch of a transcript says about files. The format is internal, so anything unknown is passed over. */
import path from 'node:path';
import { asList, asObject, asText, parseObject } from '../system/json.ts';
import type { JsonObject } from '../system/json.ts';
import { absolutePaths } from './spaces.ts';
import { linesWith } from './tail.ts';

/** One use of the Write or Edit tool. It is matched with a version and dropped; none of its text is stored. */
export interface WriteRecord {
  /** The same for a call and for its result. */
  readonly call: string | null;
  readonly session: string | null;
  readonly path: string;
  readonly at: number | null;
  /** It is a result. A call alone may still be waiting for permission, or be refused. */
  readonly done: boolean;
  readonly content: string | null;
  readonly edit: { readonly from: string; readonly to: string } | null;
}

export interface Doings {
  readonly writes: readonly WriteRecord[];
  /** Ids of calls that failed. */
  readonly refused: readonly string[];
  /** Each subfolder's `CLAUDE.md` that the session loaded. */
  readonly loaded: readonly string[];
}

const WRITING_TOOLS = new Set(['Write', 'Edit', 'MultiEdit']);

export function blocksOf(record: JsonObject): JsonObject[] {
  return asList(asObject(record.message)?.content)
    .map(asObject)
    .filter((block) => block !== null);
}

function writesIn(record: JsonObject, transcript: string): WriteRecord[] {
  const time = Date.parse(asText(record.timestamp) ?? '');
  const write = (call: unknown, done: boolean, fields: JsonObject | null): WriteRecord[] => {
    const [file] = absolutePaths([fields?.file_path ?? fields?.filePath], transcript);
    if (!file || !fields) return [];
    const from = fields.old_string ?? fields.oldString;
    const to = fields.new_string ?? fields.newString;
    const content = typeof fields.content === 'string' ? fields.content : null;
    const edit = typeof from === 'string' && typeof to === 'string' ? { from, to } : null;
    return [
      {
        call: asText(call),
        session: asText(record.sessionId)?.slice(0, 100) ?? null,
        path: file,
        at: Number.isNaN(time) ? null : time,
        done,
        content,
        edit,
      },
    ];
  };
  const calls = [{ ...record, id: record.toolUseId } as JsonObject, ...blocksOf(record)];
  const result = asObject(record.toolUseResult);
  const wrote = result && ['structuredPatch', 'content', 'newString'].some((field) => field in result);
  return [
    ...calls.flatMap(({ id, name, input }) =>
      WRITING_TOOLS.has(asText(name) ?? '') ? write(id, false, asObject(input)) : [],
    ),
    ...(wrote ? write(blocksOf(record)[0]?.tool_use_id, true, result) : []),
  ];
}

export function doingsIn(bytes: Buffer, transcript: string): Doings {
  // Quotes inside a string are escaped, so these find fields and never talk about them.
  const records = (field: string): JsonObject[] =>
    [...linesWith(bytes, field)].map(parseObject).filter((record) => record !== null);
  return {
    writes: [...linesWith(bytes, '"file_path"'), ...linesWith(bytes, '"filePath"')]
      .filter((line) => /"file_?path":\s*"(?:[^"\\]|\\.){1,4096}\.md"/i.test(line))
      .flatMap((line) => writesIn(parseObject(line) ?? {}, transcript)),
    refused: records('"is_error":true')
      .flatMap(blocksOf)
      .flatMap((block) => (block.is_error === true && asText(block.tool_use_id)) || []),
    loaded: absolutePaths(
      records('"nested_memory"').map(({ attachment }) => {
        const { type, path: file, content } = asObject(attachment) ?? {};
        return type === 'nested_memory' && (file ?? asObject(content)?.path);
      }),
      transcript,
    ).filter((file) => path.basename(file) === 'CLAUDE.md'),
  };
}
