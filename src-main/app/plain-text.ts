/** Names of tasks, projects and files are the user's text, and must stay text wherever the system draws them. */
import { plainLine } from '../../src-shared/wording/phrases.ts';

const LONGEST_LABEL = 80;
const WORD_JOINER = '\u2060';
/** Cowork's folders are named by UUIDs. This matches a path up to the last of them. */
const UUID_FOLDERS =
  /(?:[A-Z]:|~)?(?:[\\/][^\\/\s]+(?: Support)?)*[\\/](?:local_)?[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;

function readableLine(text: string): string {
  return plainLine(text).replace(UUID_FOLDERS, '…');
}

/**
 * Some notification daemons read tags and entities and others show them raw, so escaping would be wrong for
 * one kind. Look-alike brackets read the same on both.
 */
export function notificationText(text: string): string {
  return readableLine(text)
    .replaceAll('<', '‹')
    .replaceAll('>', '›')
    .replace(/&(?=#?\w+;)/g, `&${WORD_JOINER}`);
}

/** A single ampersand would mark the item's access key and vanish. */
export function menuLabel(text: string): string {
  const letters = Array.from(readableLine(text));
  const fitted = letters.length > LONGEST_LABEL ? [...letters.slice(0, LONGEST_LABEL - 1), '…'] : letters;
  return fitted.join('').replaceAll('&', '&&');
}
