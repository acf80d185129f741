import type { ReactNode } from 'react';
import type { VersionText } from '../../src-shared/api/views.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { isTaskSkill } from '../../src-shared/domain/skills.ts';
import { splitLines } from '../../src-shared/text/lines.ts';
import { Button } from '../controls/Button.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { startRepair, useRepair } from '../repair/flow.ts';

export function RestoreButton(shown: VersionText): ReactNode {
  const { version, file, previous } = shown;
  if (isTaskSkill(file)) return null;
  if (version.sha256 === null)
    return previous !== null && file.sha256 === null && <RestoreDeleted deletion={version.id} previous={previous} />;
  if (file.sha256 === version.sha256) return null;
  return version.exact ? <Restore {...shown} /> : <BringBackMissing {...shown} />;
}

function Restore({ version, file }: VersionText): ReactNode {
  const busy = useRepair((state) => state.busy);
  const label = 'Restore this version';
  return (
    // Over a file that exists, a restore may discard newer text, so it does not lead.
    <Button
      look={file.sha256 === null ? 'primary' : 'plain'}
      isBusy={busy}
      onPress={() => startRepair({ kind: 'restore', version: version.id }, label)}
    >
      {label}
    </Button>
  );
}

function RestoreDeleted({ deletion, previous }: { deletion: Id; previous: Id }): ReactNode {
  const busy = useRepair((state) => state.busy);
  const earlier = useAnswer('text', { version: previous }).value?.version;
  if (!earlier) return null;
  const label = 'Restore the deleted file';
  const repair = earlier.exact
    ? ({ kind: 'restore', version: previous } as const)
    : ({ kind: 'revert', version: deletion } as const);
  return (
    <Button look="primary" isBusy={busy} onPress={() => startRepair(repair, label)}>
      {label}
    </Button>
  );
}

function BringBackMissing({ version, text }: VersionText): ReactNode {
  const busy = useRepair((state) => state.busy);
  function bringBack(): void {
    const numbers = splitLines(text).map((_, place) => place + 1);
    const explanation = 'The file gains the lines of this version that it lacks, and loses nothing.';
    startRepair({ kind: 'lines', version: version.id, numbers }, 'Bring them back', { explanation });
  }
  return (
    <Button isBusy={busy} onPress={bringBack}>
      Bring back missing lines…
    </Button>
  );
}
