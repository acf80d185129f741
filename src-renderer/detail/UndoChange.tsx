import type { ReactNode } from 'react';
import type { VersionText } from '../../src-shared/api/views.ts';
import { isTaskSkill } from '../../src-shared/domain/skills.ts';
import { RepairButton } from '../repair/RepairButton.tsx';

export function UndoChange({ shown: { version, file, previous } }: { shown: VersionText }): ReactNode {
  if (isTaskSkill(file)) return null;
  // What Stillkept found at first sight is no change, nor is the earliest text that it rebuilt.
  if (previous === null && (version.verdict === 'first' || version.source !== 'watched')) return null;
  return <RepairButton repair={{ kind: 'revert', version: version.id }} label="Undo this change" />;
}
