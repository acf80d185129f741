/** Finds keys and tokens with secretlint's rules. They are called directly, since its own runner is asynchronous. */
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { Line } from '../../src-shared/text/lines.ts';

export interface Secret {
  readonly start: number;
  readonly end: number;
  /** Who issued it, in a word. */
  readonly kind: string;
}

interface Scanner {
  readonly meta: { readonly id: string; readonly type: string };
  create(context: object, options: object): { file?: (source: object) => unknown };
}

/** Common keys that the rule set lacks, or reports only together with harmless account numbers. */
const MORE_PATTERNS = {
  anthropic: /\bsk-ant-[a-z]+\d\d-[\w-]{40,300}/g,
  aws: /\b(?:AKIA|ASIA)(?![A-Z0-9]*EXAMPLE)[A-Z0-9]{16}\b/g,
  google: /\bAIza[\w-]{35}(?![\w-])/g,
  stripe: /\b[sr]k_live_[A-Za-z0-9]{24,200}\b/g,
};
/** Every key has a long run without a space, which most prose lacks. */
const LONG_RUN = /[!-~]{20}/;
const LOCAL_OR_EXAMPLE = /:\/\/\S{0,600}@(?:localhost|127\.0\.0\.1|[\w.-]*example\.(?:com|org|net))(?![\w.-]*\w)/;
/** Some rules use up the stack on a long text, so it is read in pieces. They overlap by more than the longest key. */
const PIECE = 2 ** 18;
const OVERLAP = 2 ** 14;
const SHOWN_CHARACTERS = 6;
const MASK = '••••••••';

let reported: Secret[] = [];
const scanners = (rules as unknown as readonly Scanner[])
  .filter(({ meta }) => meta.type === 'scanner')
  .map((rule) => {
    const kind = rule.meta.id.replace(/^.*-rule-/, '');
    const report = ({ range: [start, end] }: { range: [number, number] }): number =>
      reported.push({ start, end, kind });
    return rule.create({ report, createTranslator: () => () => '' }, {});
  });

export function mayHoldSecret(text: string): boolean {
  return LONG_RUN.test(text);
}

/** In order, and never overlapping. */
export function findSecrets(text: string): Secret[] {
  const all: Secret[] = [];
  for (let offset = 0; offset < text.length; offset += PIECE) {
    for (const { start, end, kind } of scan(text.slice(offset, offset + PIECE + OVERLAP))) {
      if (start < PIECE) all.push({ start: offset + start, end: offset + end, kind });
    }
  }
  const secrets: Secret[] = [];
  for (const found of all.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = secrets.at(-1);
    if (LOCAL_OR_EXAMPLE.test(text.slice(found.start, found.end))) continue;
    if (!last || found.start >= last.end) secrets.push(found);
    else if (found.end > last.end) secrets[secrets.length - 1] = { ...last, end: found.end };
  }
  return secrets;
}

function scan(text: string): Secret[] {
  if (!mayHoldSecret(text)) return [];
  reported = Object.entries(MORE_PATTERNS).flatMap(([kind, pattern]) =>
    Array.from(text.matchAll(pattern), ({ index, 0: key }) => ({ start: index, end: index + key.length, kind })),
  );
  for (const scanner of scanners) scanner.file?.({ content: text, filePath: 'memory.md', ext: '.md' });
  return reported.splice(0);
}

/** Keeps the start of each key, by which a person knows it, and every line end. */
export function maskSecrets(text: string): string {
  let masked = '';
  let from = 0;
  for (const { start, end } of findSecrets(text)) {
    const hidden = text.slice(start + SHOWN_CHARACTERS, end).replace(/[^\r\n]+/g, MASK);
    masked += text.slice(from, start + SHOWN_CHARACTERS) + hidden;
    from = end;
  }
  return masked + text.slice(from);
}

/** The lines that hold a key or, as with a private key, a part of one. */
export function linesWithSecrets<Each extends Pick<Line, 'text'>>(lines: readonly Each[]): Each[] {
  const secrets = findSecrets(lines.map((line) => line.text).join('\n'));
  if (secrets.length === 0) return [];
  let end = -1;
  let next = 0;
  return lines.filter(({ text }) => {
    const start = end + 1;
    end = start + text.length;
    while ((secrets[next]?.end ?? Infinity) <= start) next++;
    return (secrets[next]?.start ?? Infinity) < end;
  });
}
