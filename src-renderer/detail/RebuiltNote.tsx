import type { ReactNode } from 'react';
import type { Version } from '../../src-shared/domain/model.ts';

export function RebuiltNote({ version }: { version: Version }): ReactNode {
  // What another computer rebuilt is as doubtful here as it was there.
  const isRebuilt = version.source === 'transcript' || (version.source === 'import' && !version.exact);
  if (!isRebuilt) return null;
  return <p className="muted">{faithfulnessOf(version)}</p>;
}

function faithfulnessOf({ sha256, exact, loadedOnly }: Version): string {
  if (sha256 === null) {
    return exact
      ? 'Claude’s records show that the file was gone by then.'
      : 'The file was found missing at this time. When it went is not known.';
  }
  if (exact) return 'Rebuilt from Claude’s records. This is exactly what the file held.';
  const doubt = loadedOnly
    ? 'This is what a session loaded, without any name and description at the top, comments or overlong end.'
    : 'The way it was saved, or the name and description at its top, may have differed.';
  return `Rebuilt from Claude’s records, and not exact. ${doubt} Its lines can be brought back, but it never replaces the file.`;
}
