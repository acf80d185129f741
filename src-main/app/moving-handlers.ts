import { dialog } from 'electron';
import type { Caller, EngineMethodName, Handlers } from '../../src-shared/api/methods.ts';
import type { movingMethods } from '../../src-shared/api/moving-methods.ts';

async function askForFolder(title: string): Promise<string | null> {
  const { canceled, filePaths } = await dialog.showOpenDialog({
    title,
    // macOS shows no title.
    message: title,
    buttonLabel: 'Choose',
    properties: ['openDirectory'],
  });
  return canceled ? null : (filePaths[0] ?? null);
}

export function movingHandlers(call: Caller<EngineMethodName>): Handlers<keyof typeof movingMethods> {
  let chosen: string | null = null;

  function chosenFolder(): string {
    if (chosen === null) throw new Error('Choose the folder that holds the backup first.');
    return chosen;
  }

  return {
    chooseBackup: async () => {
      const folder = await askForFolder('Choose the folder that holds the backup');
      chosen = folder ?? chosen;
      return folder;
    },
    previewChosenBackup: ({ computer }) => call('importPreview', { folder: chosenFolder(), computer }),
    importChosenBackup: ({ computer }) => call('importHistory', { folder: chosenFolder(), computer }),
    matchProjectToChosenFolder: async ({ project }) => {
      const folder = await askForFolder('Where is the project on this computer?');
      if (folder !== null) await call('matchProjectToFolder', { project, folder });
    },
  };
}
