import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Version } from '../../src-shared/model.ts';
import { FORGOTTEN_WARNING } from '../../src-shared/storage.ts';

export function RedactedNote({ version }: { version: Version }): ReactNode {
  if (!version.redacted) return null;
  return (
    <p className="warning">
      <TriangleAlert className="caution" />
      {FORGOTTEN_WARNING}
    </p>
  );
}
