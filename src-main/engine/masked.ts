/** The window never gets a key or token. The command line does, since scripts rely on exact text. */
import { maskSecrets } from '../secrets.ts';

/** Fields that hold no memory text, and are many. */
const UNREAD = new Set(['path', 'sha256', 'at', 'token']);

export function masked(value: unknown): unknown {
  if (typeof value === 'string') return maskSecrets(value);
  if (typeof value !== 'object' || value === null) return value;
  if (!Array.isArray(value)) {
    const copy: Record<string, unknown> = { ...value };
    for (const name in copy) if (!UNREAD.has(name)) copy[name] = masked(copy[name]);
    return copy;
  }
  // A private key spans lines, and is known only by its first and last.
  const areLines = value.length > 0 && value.every((each) => typeof each === 'string' && !each.includes('\n'));
  return areLines ? maskSecrets(value.join('\n')).split('\n') : value.map(masked);
}
