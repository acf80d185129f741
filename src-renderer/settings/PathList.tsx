import type { ReactNode } from 'react';
import type { PathList as ListName } from '../../src-shared/domain/settings.ts';
import { Button } from '../controls/Button.tsx';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { attempt } from '../repair/toast.ts';

interface Props {
  readonly lists: readonly ListName[];
  /** The label of the button that takes one off its list. */
  readonly action: string;
}

export function PathList({ lists, action }: Props): ReactNode {
  const listed = useAnswer('chosenPaths', {}).value?.listed.filter(({ list }) => lists.includes(list));
  if (!listed?.length) return null;
  return (
    <ul className="cards">
      {listed.map(({ id, list, name, shortPath, isFound }) => (
        <li key={list + id}>
          <div>
            <bdi>{name}</bdi>
            {!isFound && <span className="muted"> · not found</span>}
            <p className="clip muted" title={shortPath}>
              <code>{shortPath}</code>
            </p>
          </div>
          <Button
            look="quiet"
            aria-label={`${action}: ${name}`}
            onPress={() => attempt(() => call('unlist', { list, id }).then(askAgain))}
          >
            {action}
          </Button>
        </li>
      ))}
    </ul>
  );
}
