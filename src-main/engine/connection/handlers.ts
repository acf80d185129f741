import type { ConnectionMethodName } from '../../../src-shared/api/connection-methods.ts';
import type { Handlers } from '../../../src-shared/api/methods.ts';
import { unifiedDiff } from '../answers/unified-diff.ts';
import type { Side } from '../answers/unified-diff.ts';
import type { Engine } from '../engine.ts';
import type { Mode } from '../mode.ts';
import { carryOut, planConnecting, planDisconnecting } from './connection.ts';
import type { FolderPlan } from './connection.ts';
import { connectionState } from './state.ts';

function sideOf(path: string, text: string | null): Side {
  return { path, label: undefined, bytes: text === null ? null : Buffer.from(text) };
}

export function connectionHandlersOf(engine: Engine, mode: Mode): Handlers<ConnectionMethodName> {
  const plan = (on: boolean): FolderPlan[] => (on ? planConnecting(engine) : planDisconnecting(engine));
  return {
    connection: () => connectionState(engine),
    setConnected: ({ on }) =>
      mode.exclusively(() => {
        const plans = plan(on);
        carryOut(plans);
        const paths = plans.map(({ folder }) => folder);
        return { path: paths[0] ?? '', paths, changed: plans.some(({ changes }) => changes.length > 0) };
      }),
    dryRunConnection: ({ on }) => {
      const writes = plan(on)
        .flatMap(({ changes }) => changes)
        .map(({ path, before, after }) => ({
          path,
          realPath: null,
          diff: unifiedDiff(sideOf(path, before), sideOf(path, after)),
        }));
      return { writes, notes: [] };
    },
  };
}
