import type { ReactNode } from 'react';
import { Picker } from '../controls/Picker.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { changeSettings } from './change.ts';
import { Setting } from './Setting.tsx';

const THEMES = [
  { value: 'system', label: 'Same as the system' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
] as const;

export function AppearanceSection(): ReactNode {
  const current = useAnswer('settings', {}).value?.theme;
  return (
    <Setting
      title="Theme"
      control={
        <Picker label="Theme" choices={THEMES} value={current} onChange={(theme) => changeSettings({ theme })} />
      }
    >
      How this window looks.
    </Setting>
  );
}
