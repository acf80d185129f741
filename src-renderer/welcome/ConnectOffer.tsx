import type { ReactNode } from 'react';
import { useAnswer } from '../engine/useAnswer.ts';
import { ConnectSwitch } from '../settings/ConnectSwitch.tsx';

export function ConnectOffer(): ReactNode {
  const connection = useAnswer('connection', {}).value;
  if (!connection?.isClaudeCodeInUse) return null;
  return (
    <section aria-label="Stopping a loss before it happens">
      <h2>Stopping a loss before it happens</h2>
      <div className="welcome-card">
        <ConnectSwitch connection={connection} />
      </div>
    </section>
  );
}
