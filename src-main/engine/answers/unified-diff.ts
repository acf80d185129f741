import { createTwoFilesPatch } from 'diff';
import { decode } from '../../../src-shared/text/encoding.ts';
import { plainLine } from '../../../src-shared/wording/phrases.ts';
import { Refusal } from '../../system/refusal.ts';

const DIFF_LIMIT_MS = 5000;

export interface Side {
  readonly path: string;
  /** Follows the path in the header. */
  readonly label: string | undefined;
  /** Null where there is no file. */
  readonly bytes: Uint8Array | null;
}

export function unifiedDiff(older: Side, newer: Side): string {
  const text = ({ bytes }: Side): string => (bytes ? decode(bytes).text : '');
  // A line end in a path would start a line of the diff.
  const name = ({ path, bytes }: Side): string => (bytes ? plainLine(path) : '/dev/null');
  const options = { context: 3, timeout: DIFF_LIMIT_MS, stripTrailingCr: true };
  const patch = createTwoFilesPatch(
    name(older),
    name(newer),
    text(older),
    text(newer),
    older.label && plainLine(older.label),
    newer.label && plainLine(newer.label),
    options,
  );
  if (patch === undefined) {
    throw new Refusal(
      `The two texts of ${newer.path} differ too much to compare in time. “stillkept show” prints a version.`,
    );
  }
  return patch.slice(patch.indexOf('--- '));
}
