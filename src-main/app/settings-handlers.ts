import { app, clipboard, dialog, shell } from 'electron';
import type { OpenDialogOptions } from 'electron';
import type { Caller, EngineMethodName, Handlers } from '../../src-shared/api/methods.ts';
import type { Pickable } from '../../src-shared/domain/settings.ts';
import { diagnostics } from '../engine/index.ts';
import { logFile } from '../system/log.ts';
import { thisMachine } from '../system/machine.ts';

const DIALOGS: Readonly<Record<Pickable, OpenDialogOptions>> = {
  project: { title: 'Choose a project folder', buttonLabel: 'Watch', properties: ['openDirectory'] },
  'claude-folder': {
    title: 'Choose a folder of Claude Code or of the Claude app',
    buttonLabel: 'Watch',
    properties: ['openDirectory', 'showHiddenFiles'],
  },
  file: { title: 'Choose a file to keep', buttonLabel: 'Keep', properties: ['openFile', 'showHiddenFiles'] },
  'desktop-executable': { title: 'Choose the Claude app', properties: ['openFile'] },
};

export function settingsHandlers(
  call: Caller<EngineMethodName>,
): Handlers<'pickForSettings' | 'backUpToChosenFolder' | 'showLogs' | 'copyDiagnostics'> {
  return {
    pickForSettings: async ({ what }) => {
      const { canceled, filePaths } = await dialog.showOpenDialog(DIALOGS[what]);
      if (!canceled && filePaths[0]) await call('addPicked', { what, path: filePaths[0] });
    },
    backUpToChosenFolder: async () => {
      const { canceled, filePaths } = await dialog.showOpenDialog({
        title: 'Choose a folder for the backup',
        buttonLabel: 'Back up here',
        properties: ['openDirectory', 'createDirectory'],
      });
      return canceled || !filePaths[0] ? null : call('backUpTo', { folder: filePaths[0] });
    },
    showLogs: () => shell.showItemInFolder(logFile(thisMachine())),
    copyDiagnostics: async () => {
      const status = await call('status', {}).catch(() => null);
      await clipboard.writeText(await diagnostics(thisMachine(), app.getVersion(), status));
    },
  };
}
