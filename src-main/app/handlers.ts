import fs from 'node:fs';
import path from 'node:path';
import { clipboard, dialog, shell } from 'electron';
import type { AppMethodName, Caller, EngineMethodName, Handlers } from '../../src-shared/api.ts';
import { thisMachine } from '../machine.ts';
import { openDesktop } from './open-desktop.ts';
import type { MainWindow } from './window.ts';

/** A file manager shows nothing for a deleted file, so the nearest folder that is left stands in. */
function nearestExisting(target: string): string {
  const parent = path.dirname(target);
  return fs.existsSync(target) || parent === target ? target : nearestExisting(parent);
}

export function appHandlers(call: Caller<EngineMethodName>, window: MainWindow): Handlers<AppMethodName> {
  return {
    windowReady: () => window.onPageReady(),
    openDesktop,
    pickPlace: async () => {
      const picked = await dialog.showOpenDialog({ title: 'Where is the project now?', properties: ['openDirectory'] });
      const [folder] = picked.filePaths;
      return picked.canceled || !folder ? null : call('addPlace', { folder });
    },
    loadsInChosenFolder: async () => {
      const { filePaths } = await dialog.showOpenDialog({ title: 'Choose a folder', properties: ['openDirectory'] });
      const { loadsFor } = await import('../claude/loading/loads.ts');
      return filePaths[0] ? loadsFor(thisMachine(), filePaths[0]) : null;
    },
    copyText: ({ text }) => clipboard.writeText(text),
    reveal: async ({ file }) => {
      const [found] = await call('files', { filter: { file } });
      if (!found) throw new Error('Stillkept keeps no such file.');
      shell.showItemInFolder(nearestExisting(found.path));
    },
  };
}
