import type { ReactNode } from 'react';
import { Toolbar } from 'react-aria-components';
import type { Diff } from '../../src-shared/api/views.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { isTaskSkill } from '../../src-shared/domain/skills.ts';
import { Loaded } from '../controls/states.tsx';
import { call } from '../engine/call.ts';
import { useLoaded } from '../engine/useAnswer.ts';
import { DiffSheet } from './DiffSheet.tsx';

async function loadChanges(from: Id | undefined, to: Id): Promise<{ diff: Diff; older?: Id }> {
  const [diff, { previous, file }] = await Promise.all([call('compare', { from, to }), call('text', { version: to })]);
  return diff.removed > 0 && !isTaskSkill(file) ? { diff, older: from ?? previous ?? undefined } : { diff };
}

/** Without `from`, what `to` changed in its file. */
export function Changes({ from, to }: { from?: Id; to: Id }): ReactNode {
  const answer = useLoaded(`${from} ${to}`, () => loadChanges(from, to), { fixed: true });
  return (
    <Loaded answer={answer}>
      {({ diff, older }) =>
        older === undefined ? (
          <DiffSheet diff={diff} />
        ) : (
          // One stop for Tab, however many lines were removed; the arrows go from line to line.
          <Toolbar orientation="vertical" aria-label="Changed lines">
            <DiffSheet diff={diff} older={older} />
          </Toolbar>
        )
      }
    </Loaded>
  );
}
