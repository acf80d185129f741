import type { ReactNode } from 'react';
import type { MemoryFile } from '../../src-shared/domain/model.ts';
import { Button } from '../controls/Button.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { copyFromFile } from '../repair/copy-file.ts';

export function CopyForSettings({ shared }: { shared: MemoryFile }): ReactNode {
  const shown = useAnswer('text', { version: shared.latest }, { fixed: true }).value;
  if (!shown?.text.trim()) return null;
  return (
    <div className="task-callout" data-quiet>
      <p>
        In the Claude app, Settings &gt; Cowork &gt; Global Instructions may differ from the shared memory, and
        Stillkept cannot change it. Compare the two before you paste.
      </p>
      <Button onPress={() => copyFromFile({ file: shared.id }, { title: 'Copied the shared memory' })}>
        Copy for Settings
      </Button>
    </div>
  );
}
