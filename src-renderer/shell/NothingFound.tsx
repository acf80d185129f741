import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Status } from '../../src-shared/domain/model.ts';
import { Empty } from '../controls/states.tsx';
import { shortPath } from '../paths.ts';

export function NothingFound({ status }: { status: Status }): ReactNode {
  return (
    <Empty Icon={SearchX} title="No Claude memory found">
      <p>
        Stillkept looked for the instructions and notes of Claude Code and Cowork in these places, and keeps looking.
      </p>
      <ul className="cards looked-in">
        {status.lookedIn.map(({ label, path, found }) => (
          <li key={label + path}>
            <div>
              <p>{label}</p>
              <code className="muted">{shortPath(path)}</code>
            </div>
            <span className="tag">{found ? 'No memory yet' : 'Not there'}</span>
          </li>
        ))}
      </ul>
      <p>Cowork tasks that run in the cloud leave nothing on this computer, so Stillkept cannot keep their memory.</p>
    </Empty>
  );
}
