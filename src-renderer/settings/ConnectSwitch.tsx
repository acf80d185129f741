/** The switch for the Claude Code plugin. The first run and Settings share it. */
import type { ReactNode } from 'react';
import type { Connection } from '../../src-shared/api/connection-methods.ts';
import { clockTime, dayAndMonth } from '../../src-shared/wording/phrases.ts';
import { Switch } from '../controls/Switch.tsx';
import { Warning } from '../controls/Warning.tsx';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { shortPath } from '../paths.ts';
import { attempt } from '../repair/toast.ts';
import './connect-switch.css';

interface Props {
  readonly connection: Connection;
}

function setConnected(on: boolean): void {
  attempt(() => call('setConnected', { on }).finally(askAgain));
}

export function ConnectSwitch({ connection }: Props): ReactNode {
  const { places } = connection;
  const isOn = places.some(({ isConnected }) => isConnected);
  return (
    <div className="connect-switch">
      <Switch label="Connect to Claude Code" isOn={isOn} onChange={setConnected}>
        Adds a plugin that stops a session from writing over lines it never saw, tells it of a loss, and lets Claude
        look up earlier versions. Claude’s settings stay as they are. It does not protect Cowork.
      </Switch>
      <div className="connect-facts">
        <ul className="muted" aria-label="The plugin’s folders">
          {places.map(({ path, isConnected }) => (
            <li key={path}>
              {isOn ? (isConnected ? 'Installed in' : 'Missing from') : 'Writes only'} <code>{shortPath(path)}</code>
            </li>
          ))}
        </ul>
        {isOn && <Use connection={connection} />}
        {isOn && places.some(({ isConnected }) => !isConnected) && (
          <Warning>To add it where it is missing, switch this off and on again.</Warning>
        )}
      </div>
    </div>
  );
}

function Use({ connection: { lastUsedAt, isPassedOver } }: Props): ReactNode {
  return (
    <>
      <p>
        {lastUsedAt
          ? `A session last used it on ${dayAndMonth(lastUsedAt)} at ${clockTime(lastUsedAt)}.`
          : 'No session has used it yet. It starts with the next new one.'}
      </p>
      {isPassedOver && (
        <Warning>
          Sessions have run since, but none used it. Type /plugin in Claude Code to see whether it is off or blocked.
        </Warning>
      )}
    </>
  );
}
