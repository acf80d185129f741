import type { ReactNode } from 'react';
import type { MemoryFile } from '../../src-shared/model.ts';
import { Button } from '../controls/Button.tsx';
import { call } from '../engine/call.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { attempt, showToast } from '../repair/toast.ts';

async function copy(text: string): Promise<void> {
  await call('copyText', { text });
  showToast({ title: 'Copied the shared memory' });
}

export function CopyForSettings({ shared }: { shared: MemoryFile }): ReactNode {
  const shown = useAnswer('text', { version: shared.latest }, { fixed: true }).value;
  // Pasted over the instructions in Settings, a blank or a part would lose the rest.
  if (!shown?.text.trim() || shown.truncated) return null;
  return (
    <div className="task-callout" data-quiet>
      <p>
        Settings &gt; Cowork &gt; Global Instructions may differ from the shared memory, and Stillkept cannot change it.
        Compare the two before you paste.
      </p>
      <Button onPress={() => attempt(() => copy(shown.text))}>Copy for Settings</Button>
    </div>
  );
}
