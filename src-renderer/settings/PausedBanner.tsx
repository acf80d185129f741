import { BellOff } from 'lucide-react';
import { use, type ReactNode } from 'react';
import { describePause } from '../../src-shared/domain/pause.ts';
import { Button } from '../controls/Button.tsx';
import { StatusContext } from '../engine/status.ts';
import { pause } from './change.ts';
import './settings.css';

export function PausedBanner(): ReactNode {
  const until = use(StatusContext).value?.pausedUntil;
  if (!until) return null;
  return (
    <section className="banner paused" aria-label="Pause">
      <BellOff />
      <p>
        <strong>{describePause(until)}.</strong> Versions are still kept, but nothing notifies and the guard rests.
      </p>
      <Button onPress={() => pause(null)}>Resume</Button>
    </section>
  );
}
