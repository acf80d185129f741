import type { ReactNode } from 'react';
import { Button } from '../controls/Button.tsx';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { attempt } from '../repair/toast.ts';
import { pick } from './change.ts';
import { PathList } from './PathList.tsx';
import { Setting } from './Setting.tsx';

export function FilesSection(): ReactNode {
  const offered = useAnswer('chosenPaths', {}).value?.offeredSettings ?? [];
  return (
    <>
      <Setting
        title="Files that you chose"
        control={<Button onPress={() => pick('file')}>Keep another file…</Button>}
        below={<PathList lists={['chosenFiles']} action="Stop keeping" />}
      >
        Any file can have its history, alerts and repairs. If you stop keeping one, its history stays.
      </Setting>
      {offered.map(({ id, shortPath }) => (
        <Setting
          key={id}
          title="Claude Code’s settings"
          control={
            <Button
              aria-label={`Keep ${shortPath}`}
              onPress={() => attempt(() => call('addOffered', { id }).finally(askAgain))}
            >
              Keep
            </Button>
          }
        >
          <code>{shortPath}</code> holds your hooks, permissions and plugins. It can hold keys too, which the history on
          this computer would then keep.
        </Setting>
      ))}
    </>
  );
}
