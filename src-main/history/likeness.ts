/** Whether two accounts of a file, one of which may be less than exact, can be of the same bytes. */
import { frontmatterLength } from '../../src-shared/text/blocks.ts';
import { decode } from '../../src-shared/text/encoding.ts';
import { cutIndex } from '../claude/loading/index-cut.ts';
import { asUtf8, contentOf } from '../claude/loading/markdown.ts';

/** The most faithful first. A subagent's write is `unstamped`: Claude Code may have added to its frontmatter. */
const FIDELITIES = ['exact', 'text', 'unstamped', 'loaded'] as const;
export type Fidelity = (typeof FIDELITIES)[number];

export interface Account {
  readonly bytes: Uint8Array;
  readonly fidelity: Fidelity;
}

interface Kind {
  /** Only the start of an index is loaded. */
  readonly isIndex: boolean;
}

export function isMoreFaithful(a: Fidelity, b: Fidelity): boolean {
  return FIDELITIES.indexOf(a) < FIDELITIES.indexOf(b);
}

export function areAlike(a: Account, b: Account, kind: Kind): boolean {
  if (isMoreFaithful(b.fidelity, a.fidelity)) return areAlike(b, a, kind);
  if (Buffer.compare(a.bytes, b.bytes) === 0) return true;
  if (b.fidelity === 'exact') return false;
  const texts = [decode(a.bytes).text, asUtf8(a.bytes)].map(plain);
  const text = plain(asUtf8(b.bytes));
  if (b.fidelity === 'text') return texts.includes(text);
  if (b.fidelity === 'unstamped') return texts.some((each) => each === text || differsInStamps(each, text));
  const isLoadedText = (each: string): boolean => each.trim() === text.trim();
  return texts.some(isLoadedText) || isLoadedText(plain(loadedFormOf(a, kind)));
}

export function loadedFormOf({ bytes, fidelity }: Account, { isIndex }: Kind): string {
  if (fidelity === 'loaded') return asUtf8(bytes);
  const content = contentOf(asUtf8(bytes));
  return isIndex ? content.slice(0, cutIndex(bytes, 'auto').loadedCharacters) : content;
}

function plain(text: string): string {
  return text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
}

/** Stamping adds fields, and may quote or indent the others. */
function differsInStamps(stamped: string, written: string): boolean {
  const before = partsOf(written);
  const after = partsOf(stamped);
  return before.fields.size > 0 && before.body === after.body && before.fields.isSubsetOf(after.fields);
}

function partsOf(text: string): { fields: Set<string>; body: string } {
  const lines = text.split('\n');
  const length = frontmatterLength(lines);
  const fields = lines.slice(0, length).map((line) => line.replace(/[\s"'\\]/g, ''));
  return { fields: new Set(fields), body: lines.slice(length).join('\n').trim() };
}
