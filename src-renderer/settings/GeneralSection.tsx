import type { ReactNode } from 'react';
import { Button } from '../controls/Button.tsx';
import { LoginSwitch, ReachNotes, TestButton, useReach } from '../welcome/reach.tsx';
import { showWelcome } from '../welcome/store.ts';
import { Setting } from './Setting.tsx';

export function GeneralSection(): ReactNode {
  const reach = useReach();
  return (
    <>
      <LoginSwitch reach={reach} />
      <Setting title="How alerts reach you" control={<TestButton />}>
        <ReachNotes reach={reach} />
      </Setting>
      <Setting title="Welcome screen" control={<Button onPress={showWelcome}>Show it again</Button>}>
        What Stillkept has found, and what it cannot see.
      </Setting>
    </>
  );
}
