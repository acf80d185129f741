/** Copies an answer, with every key or token in it masked. */
import { maskSecrets } from '../secrets/secrets.ts';

/** Fields that hold no memory text, and are many. */
const UNREAD = new Set(['path', 'paths', 'realPath', 'sha256', 'at', 'token']);

export function masked(value: unknown): unknown {
  return maskedOnce(value, new Map());
}

/** An object is copied once, however often it occurs: hundreds of versions may refer to one large operation. */
function maskedOnce(value: unknown, copies: Map<object, unknown>): unknown {
  if (typeof value === 'string') return maskSecrets(value);
  if (typeof value !== 'object' || value === null) return value;
  if (copies.has(value)) return copies.get(value);
  if (!Array.isArray(value)) {
    const copy: Record<string, unknown> = { ...value };
    copies.set(value, copy);
    for (const name in copy) if (!UNREAD.has(name)) copy[name] = maskedOnce(copy[name], copies);
    return copy;
  }
  // A private key spans lines, and is known only by its first and last.
  const areLines = value.length > 0 && value.every((each) => typeof each === 'string' && !each.includes('\n'));
  return areLines ? maskSecrets(value.join('\n')).split('\n') : value.map((each) => maskedOnce(each, copies));
}
