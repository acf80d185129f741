/** Changing a file's lines while it keeps its encoding and its line ends. */
import { allBlocks, blocksOf, isBlank } from '../../../src-shared/text/blocks.ts';
import { closingLineOf } from '../../../src-shared/text/closing.ts';
import { decode, encode } from '../../../src-shared/text/encoding.ts';
import type { Decoded } from '../../../src-shared/text/encoding.ts';
import { lineEndOf } from '../../../src-shared/text/lines.ts';
import { docOf } from '../../claude/memory-text.ts';
import type { PlannedWrite } from '../plan.ts';
import type { Target } from '../target.ts';

export interface TextFile extends Decoded {
  readonly lines: readonly string[];
  readonly lineEnd: string;
}

export function textFileOf(bytes: Uint8Array | null): TextFile {
  const decoded = decode(bytes ?? new Uint8Array());
  // A stray carriage return stays in its line, unless the file knows no other line end.
  const lineEnd = /\r?\n/.exec(decoded.text)?.[0] ?? lineEndOf(decoded.text) ?? '\n';
  const lines = decoded.text.split(lineEnd === '\r' ? lineEnd : /\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  return { ...decoded, lines, lineEnd };
}

export function bytesOf(lines: readonly string[], like: TextFile): Uint8Array {
  return encode(lines.map((line) => line + like.lineEnd).join(''), like);
}

/** A write whose removals are what the user asked for. */
export function rewrite(target: Target, bytes: Uint8Array): PlannedWrite {
  return { target, bytes, expected: docOf(target.store, target.bytes) };
}

/**
 * Adds lines at the end, where they are read as what they are: outside any fence, comment or table.
 * Those taken `from` a file in a legacy code page keep their bytes.
 */
export function append(target: Target, lines: readonly string[], from?: TextFile): PlannedWrite {
  const file = textFileOf(target.bytes);
  const lineEnd = target.bytes?.length ? file.lineEnd : (from?.lineEnd ?? file.lineEnd);
  const isLegacy = file.encoding === 'utf-8' && from?.encoding === 'legacy';
  const encoding = isLegacy ? 'legacy' : file.encoding;

  // Claude reads the text of a comment that was never closed. Closing it would hide that text, so the lines go above.
  const last = blocksOf(file.lines).at(-1);
  const at = last?.kind === 'comment' && last.isOpen ? last.start : file.lines.length;
  const pieces = file.text.split(file.lineEnd === '\r' ? /(?<=\r)/ : /(?<=\n)/);
  const above = pieces.slice(0, at).join('');
  const below = pieces.slice(at).join('');

  const endOfLastLine = above && !/[\n\r]$/.test(above) ? [''] : [];
  const added = [...endOfLastLine, ...continuation(file.lines.slice(0, at), lines), ...(below ? [''] : [])];
  const text = added.map((line) => line + lineEnd).join('');
  const addition = encode(text, { encoding, bom: false, originals: from?.originals });
  return rewrite(target, Buffer.concat([encode(above, file), addition, encode(below, { ...file, bom: false })]));
}

/** `lines` as they must be written after `above`. Only a list's items may follow without a blank line. */
function continuation(above: readonly string[], lines: readonly string[]): string[] {
  const blocks = blocksOf(above);
  const innermost = allBlocks(blocks).at(-1);
  const closing = innermost ? closingLineOf(above, innermost) : [];
  const body = lines.slice(lines.findIndex((line) => !isBlank(line)));
  if (isBlank([...above, ...closing].at(-1) ?? '')) return [...closing, ...body];
  const takesItems = ['list', 'heading', 'paragraph'].includes(blocks.at(-1)?.kind ?? '');
  const adjoins = takesItems && blocksOf(lines.slice(0, 1))[0]?.kind === 'list';
  return [...closing, ...(adjoins ? [] : ['']), ...body];
}
