import { use, type ReactNode } from 'react';
import { ProgressBar } from 'react-aria-components';
import type { MemoryFile, Status } from '../../src-shared/domain/model.ts';
import { holdingsOf } from '../../src-shared/wording/first-scan.ts';
import { formatNumber } from '../../src-shared/wording/locale.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { Loaded } from '../controls/states.tsx';
import { StatusContext } from '../engine/status.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { shortPath } from '../paths.ts';

export function Found({ isScanning }: { isScanning: boolean }): ReactNode {
  const status = use(StatusContext);
  if (!isScanning)
    return (
      <Loaded answer={status}>{(value) => (value.files > 0 ? <Kept status={value} /> : <Nothing {...value} />)}</Loaded>
    );
  return (
    <section aria-label="What was found">
      <h2>Looking for Claude’s memory…</h2>
      <ProgressBar className="welcome-progress" aria-label="Scanning" isIndeterminate />
      <p className="muted">{count(status.value?.files ?? 0, 'file')} found so far</p>
    </section>
  );
}

function Kept({ status }: { status: Status }): ReactNode {
  const files = useAnswer('files', { filter: {} });
  const tasks = useAnswer('tasks', {}).value ?? [];
  const list = (value: readonly MemoryFile[]): ReactNode => (
    <ul className="cards">
      {holdingsOf(value, tasks).map(({ title, names, more }) => (
        <li key={title}>
          <div>
            <p>{title}</p>
            <p className="muted welcome-names">
              {names.map((name) => (
                <span key={name}>
                  <bdi>{name}</bdi>
                </span>
              ))}
              {more > 0 && <span>and {formatNumber(more)} more</span>}
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
  return (
    <section aria-label="What was found">
      <h2>{count(status.files, 'file is', 'files are')} kept from now on</h2>
      <Loaded answer={files}>{list}</Loaded>
    </section>
  );
}

function Nothing({ lookedIn }: Status): ReactNode {
  return (
    <section aria-label="What was found">
      <h2>Claude has no memory on this computer yet</h2>
      <p className="muted">
        That is normal if you are new to Claude Code or Cowork. Stillkept keeps looking in these places, and keeps the
        first note as soon as it is written.
      </p>
      <ul className="cards">
        {[...Map.groupBy(lookedIn, ({ label }) => label)].map(([label, places]) => (
          <li key={label}>
            <div>
              <p>{label}</p>
              {places.map(({ path }) => (
                <p key={path}>
                  <code className="muted">{shortPath(path)}</code>
                </p>
              ))}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
