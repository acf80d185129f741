import { use, type ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { Status } from '../../src-shared/domain/model.ts';
import { count } from '../../src-shared/wording/phrases.ts';
import { showAlerts } from '../alerts/store.ts';
import { StatusContext } from '../engine/status.ts';
import { useEngine } from '../engine/store.ts';
import { PastProgress } from '../timeline/PastProgress.tsx';

interface Light {
  readonly tone: 'good' | 'caution' | 'idle';
  readonly text: string;
}

export function StatusFooter(): ReactNode {
  const { value: status, error } = use(StatusContext);
  const stopped = useEngine((state) => state.stopped !== null);
  const isDown = stopped || error !== undefined;
  return (
    <div className="status-footer">
      {!isDown && <PastProgress />}
      <StatusLight {...(isDown ? { tone: 'caution', text: 'Not watching' } : watchingLight(status))} />
      {status && !isDown && (
        <>
          {status.usesCowork && status.desktop !== 'unknown' && <StatusLight {...desktopLight(status)} />}
          {status.degraded && <ProblemLink text="Changes found late" />}
          {status.problems.length > 0 && <ProblemLink text={count(status.problems.length, 'problem')} />}
        </>
      )}
    </div>
  );
}

function watchingLight(status: Status | undefined): Light {
  if (!status) return { tone: 'idle', text: 'Starting…' };
  if (!status.watching) return { tone: 'caution', text: 'Not watching' };
  if (status.pausedUntil) return { tone: 'caution', text: 'Paused' };
  if (status.files === 0) return { tone: 'caution', text: 'No memory found' };
  return { tone: 'good', text: `Watching ${count(status.files, 'file')}` };
}

function desktopLight({ desktop }: Status): Light {
  if (desktop === 'running') return { tone: 'good', text: 'Claude app open' };
  return { tone: 'caution', text: 'Claude app closed' };
}

function StatusLight({ tone, text }: Light): ReactNode {
  return (
    <span className="light" data-tone={tone}>
      {text}
    </span>
  );
}

function ProblemLink({ text }: { text: string }): ReactNode {
  return (
    <Button onPress={() => showAlerts('problems')}>
      <StatusLight tone="caution" text={text} />
    </Button>
  );
}
