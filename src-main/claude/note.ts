/** A note as Claude writes it: frontmatter, a body, and links to other notes. */
import { parseDocument } from 'yaml';
import { linkTarget, WIKI_LINK } from '../../src-shared/domain/memory.ts';
import { frontmatterLength } from '../../src-shared/text/blocks.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import { splitLines } from '../../src-shared/text/lines.ts';
import { asObject, asText } from '../system/json.ts';
import type { JsonObject } from '../system/json.ts';

const LINK = /\]\((?:<([^<>\n]{1,500})>|((?:[^\s()]|\([^\s()]{0,100}\)){1,500}))|^ {0,3}\[[^\]\n]{1,200}\]: +(\S+)/gm;

const LONGEST_YAML = 10_000;

export interface ParsedNote {
  readonly name: string | null;
  readonly type: string | null;
  readonly description: string | null;
  readonly body: string;
  readonly frontmatterLines: number;
}

export function parseNote(bytes: Uint8Array | null): ParsedNote {
  const lines = splitLines(bytes ? decode(bytes).text : '');
  const length = frontmatterLength(lines);
  const fields = length ? fieldsOf(lines.slice(1, length - 1)) : {};
  return {
    name: asText(fields.name),
    type: asText(asObject(fields.metadata)?.type) ?? asText(fields.type),
    description: asText(fields.description),
    body: lines.slice(length).join('\n'),
    frontmatterLines: length,
  };
}

/** A colon in a description is enough to break YAML, and the fields are still plain to read. */
function fieldsOf(lines: readonly string[]): JsonObject {
  const parsed = yamlFieldsOf(lines.join('\n'));
  if (parsed) return parsed;
  const pairs = lines.map((line) => /^\s*(\w+): +(.+)/.exec(line)).filter((pair) => pair !== null);
  return Object.fromEntries(pairs.map(([, name = '', value]) => [name, value]));
}

function yamlFieldsOf(source: string): JsonObject | null {
  if (source.length > LONGEST_YAML) return null;
  try {
    const document = parseDocument(source, { schema: 'failsafe', logLevel: 'error' });
    return document.errors.length === 0 ? (asObject(document.toJS()) ?? {}) : null;
  } catch {
    // An alias that leads nowhere is found only by `toJS`.
    return null;
  }
}

/** What a note refers to, as written. repair/links.ts finds links to change them in place. */
export function referencesIn(body: string): { names: string[]; addresses: string[] } {
  return {
    names: Array.from(body.matchAll(WIKI_LINK), ([, name = '']) => name),
    addresses: Array.from(body.matchAll(LINK), ([, angled, plain, defined]) =>
      linkTarget(angled ?? plain ?? defined ?? ''),
    ),
  };
}
