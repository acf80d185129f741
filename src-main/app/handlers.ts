import fs from 'node:fs';
import path from 'node:path';
import { clipboard, dialog, shell } from 'electron';
import type {
  AppMethodName,
  Caller,
  EngineMethodName,
  Handlers,
  WelcomeMethodName,
} from '../../src-shared/api/methods.ts';
import type { Id } from '../../src-shared/domain/model.ts';
import { movingHandlers } from './moving-handlers.ts';
import { openDesktop } from './open-desktop.ts';
import { settingsHandlers } from './settings-handlers.ts';
import type { MainWindow } from './window.ts';

/** A file manager shows nothing for a deleted file, so the nearest folder that is left stands in. */
function nearestExisting(target: string): string {
  const parent = path.dirname(target);
  return fs.existsSync(target) || parent === target ? target : nearestExisting(parent);
}

async function openInEditor(file: string): Promise<void> {
  if (!fs.existsSync(file)) throw new Error(`${file} is no longer there. Restore it from its history first.`);
  const real = fs.realpathSync(file);
  // A link or an import can lead to a program, which the system would run.
  if (!/\.(?:md|txt|json)$/i.test(real)) return shell.showItemInFolder(real);
  const failure = await shell.openPath(real);
  if (failure) throw new Error(`No editor opened ${file}: ${failure}. Choose an app for such files, then try again.`);
}

export function appHandlers(
  call: Caller<EngineMethodName>,
  window: MainWindow,
): Handlers<Exclude<AppMethodName, WelcomeMethodName>> {
  async function pathOf(file: Id): Promise<string> {
    const [found] = await call('files', { filter: { file } });
    if (!found) throw new Error('Stillkept keeps no such file.');
    return found.path;
  }
  return {
    ...movingHandlers(call),
    ...settingsHandlers(call),
    windowReady: () => window.onPageReady(),
    openDesktop,
    pickPlace: async () => {
      const picked = await dialog.showOpenDialog({ title: 'Where is the project now?', properties: ['openDirectory'] });
      const [folder] = picked.filePaths;
      return picked.canceled || !folder ? null : call('addPlace', { folder });
    },
    loadsInChosenFolder: async () => {
      const { filePaths } = await dialog.showOpenDialog({ title: 'Choose a folder', properties: ['openDirectory'] });
      return filePaths[0] ? call('loadsIn', { folder: filePaths[0] }) : null;
    },
    exportToChosenFolder: async () => {
      const { canceled, filePaths } = await dialog.showOpenDialog({
        title: 'Choose an empty folder for the export',
        buttonLabel: 'Export here',
        properties: ['openDirectory', 'createDirectory', 'promptToCreate'],
      });
      return canceled || !filePaths[0] ? null : call('exportTo', { folder: filePaths[0] });
    },
    saveSkillsToChosenFolder: async (skills) => {
      const { canceled, filePaths } = await dialog.showOpenDialog({
        title: 'Choose where to save the skill',
        buttonLabel: 'Save here',
        properties: ['openDirectory', 'createDirectory'],
      });
      return canceled || !filePaths[0] ? null : call('saveSkills', { ...skills, folder: filePaths[0] });
    },
    copyText: ({ text }) => clipboard.writeText(text),
    reveal: async ({ file }) => shell.showItemInFolder(nearestExisting(await pathOf(file))),
    openInEditor: async ({ file }) => openInEditor(await pathOf(file)),
  };
}
