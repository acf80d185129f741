import type { ReactNode } from 'react';
import { Button } from '../controls/Button.tsx';
import { call } from '../engine/call.ts';
import { askAgain } from '../engine/store.ts';
import { useAnswer } from '../engine/useAnswer.ts';
import { attempt, showToast } from '../repair/toast.ts';
import { pick } from './change.ts';
import { OfferedFolders } from './OfferedFolders.tsx';
import { PathList } from './PathList.tsx';
import { Setting } from './Setting.tsx';

async function copyDiagnostics(): Promise<void> {
  await call('copyDiagnostics', {});
  showToast({ title: 'Copied the diagnostics', notes: ['They name some folders and files, but hold no memory text.'] });
}

export function AdvancedSection(): ReactNode {
  return (
    <>
      <Setting
        title="Extra Claude folders"
        control={<Button onPress={() => pick('claude-folder')}>Add a folder…</Button>}
        below={
          <>
            <PathList lists={['extraConfigFolders', 'extraDesktopFolders']} action="Remove" />
            <OfferedFolders />
          </>
        }
      >
        For a second account, or Claude Code in WSL: add its “.claude” folder, or the Claude app’s data folder.
      </Setting>
      <Executable />
      <Setting title="Logs" control={<Button onPress={() => attempt(() => call('showLogs', {}))}>Show logs</Button>}>
        What Stillkept did and when. They stay on this computer.
      </Setting>
      <Setting title="Diagnostics" control={<Button onPress={() => attempt(copyDiagnostics)}>Copy diagnostics</Button>}>
        For a bug report: versions, settings, problems and the end of the log. No memory text.
      </Setting>
    </>
  );
}

function Executable(): ReactNode {
  const chosen = useAnswer('chosenPaths', {}).value?.desktopExecutable;
  const reset = (): void => attempt(() => call('resetDesktopExecutable', {}).then(askAgain));
  const buttons = (
    <div className="actions">
      {chosen && (
        <Button look="quiet" onPress={reset}>
          Reset
        </Button>
      )}
      <Button onPress={() => pick('desktop-executable')}>Choose the app…</Button>
    </div>
  );
  return (
    <Setting title="Where the Claude app is" control={!chosen?.isFromEnvironment && buttons}>
      {chosen ? <code>{chosen.shortPath}</code> : 'Choose it only if Stillkept calls it closed while it is open.'}
      {chosen?.isFromEnvironment && <p>Set by STILLKEPT_DESKTOP_EXE.</p>}
    </Setting>
  );
}
