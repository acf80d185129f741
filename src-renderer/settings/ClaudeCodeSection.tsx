import type { ReactNode } from 'react';
import { Loaded } from '../controls/states.tsx';
import { Switch } from '../controls/Switch.tsx';
import { useAnswer } from '../engine/useAnswer.ts';
import { changeSettings } from './change.ts';
import { ConnectSwitch } from './ConnectSwitch.tsx';

export function ClaudeCodeSection(): ReactNode {
  const settings = useAnswer('settings', {}).value;
  const answer = useAnswer('connection', {});
  const isConnected = answer.value?.places.some((place) => place.isConnected);
  return (
    <>
      <Loaded answer={answer}>{(connection) => <ConnectSwitch connection={connection} />}</Loaded>
      {settings && (isConnected || settings.lookUpAllProjects) && (
        <Switch
          label="Let Claude look up other projects too"
          isOn={settings.lookUpAllProjects}
          onChange={(lookUpAllProjects) => changeSettings({ lookUpAllProjects })}
        >
          Otherwise a session finds only its own project’s memory and your personal files. What Claude looks up becomes
          part of that conversation.
        </Switch>
      )}
    </>
  );
}
