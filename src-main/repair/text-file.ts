/** Changing a file's lines while it keeps its encoding and its line ends. */
import { decode, encode } from '../../src-shared/encoding.ts';
import type { Decoded } from '../../src-shared/encoding.ts';
import { docOf } from '../claude/memory-text.ts';
import type { PlannedWrite } from './plan.ts';
import type { Target } from './target.ts';

export interface TextFile extends Decoded {
  readonly lines: readonly string[];
  readonly lineEnd: string;
}

export function textFileOf(bytes: Uint8Array | null): TextFile {
  const decoded = decode(bytes ?? new Uint8Array());
  const lines = decoded.text.split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  return { ...decoded, lines, lineEnd: /\r?\n/.exec(decoded.text)?.[0] ?? '\n' };
}

export function bytesOf(lines: readonly string[], like: TextFile): Uint8Array {
  return encode(lines.map((line) => line + like.lineEnd).join(''), like);
}

/** A write whose removals are what the user asked for. */
export function rewrite(target: Target, bytes: Uint8Array): PlannedWrite {
  return { target, bytes, expected: docOf(target.store, target.bytes) };
}

/** Adds lines at the end. Those taken `from` a file in a legacy code page keep their bytes. */
export function append(target: Target, lines: readonly string[], from?: TextFile): PlannedWrite {
  const file = textFileOf(target.bytes);
  const lineEnd = target.bytes?.length ? file.lineEnd : (from?.lineEnd ?? file.lineEnd);
  const isLegacy = file.encoding === 'utf-8' && from?.encoding === 'legacy';
  const encoding = isLegacy ? 'legacy' : file.encoding;
  const gap = lines.length > 0 && file.text && !file.text.endsWith('\n') ? lineEnd : '';
  const added = gap + lines.map((line) => line + lineEnd).join('');
  const tail = encode(added, { encoding, bom: false, originals: from?.originals });
  return rewrite(target, Buffer.concat([encode(file.text, file), tail]));
}
