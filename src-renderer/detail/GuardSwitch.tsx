import type { ReactNode } from 'react';
import type { MemoryFile } from '../../src-shared/domain/model.ts';
import { STORES } from '../../src-shared/domain/stores.ts';
import { Switch } from '../controls/Switch.tsx';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { attempt } from '../repair/toast.ts';

export function GuardSwitch({ file }: { file: MemoryFile }): ReactNode {
  if (!STORES[file.store].detectsLosses) return null;
  return (
    <Switch
      label="Guard this file"
      isOn={file.guarded}
      onChange={(on) => attempt(() => call('guard', { file: file.id, on }).then(askAgain))}
    >
      When an older copy overwrites it, Stillkept brings the lost text back without asking, and tells you.
    </Switch>
  );
}
