import type { ReactNode } from 'react';
import type { Version } from '../../src-shared/domain/model.ts';
import { FORGOTTEN_WARNING } from '../../src-shared/domain/storage.ts';
import { Warning } from '../controls/Warning.tsx';

export function RedactedNote({ version }: { version: Version }): ReactNode {
  if (!version.redacted) return null;
  return <Warning>{FORGOTTEN_WARNING}</Warning>;
}
