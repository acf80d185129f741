import type { ReactNode } from 'react';
import type { MemoryFile } from '../../src-shared/domain/model.ts';
import { STORES } from '../../src-shared/domain/stores.ts';
import { Switch } from '../controls/Switch.tsx';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { attempt } from '../repair/toast.ts';

export function MuteSwitch({ file }: { file: MemoryFile }): ReactNode {
  const muted = useAnswer('settings', {}).value?.mutedFiles;
  if (!STORES[file.store].detectsLosses) return null;
  return (
    <Switch
      label="Mute this file"
      isOn={muted?.includes(file.path) ?? false}
      onChange={(on) => attempt(() => call('mute', { file: file.id, on }).then(askAgain))}
    >
      Every version is still kept, but a loss is only a quiet notice, which the guard leaves alone.
    </Switch>
  );
}
