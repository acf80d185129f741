import fs from 'node:fs';
import { SettingsFile } from '../../src-main/settings/settings-file.ts';
import type { Home } from '../../src-main/testing/home.ts';

/** Stores what finishing the first-run screen stores. A settings file that a test broke on purpose stays as it is. */
export function skipFirstRun(home: Home): void {
  fs.mkdirSync(home.data, { recursive: true });
  const settings = new SettingsFile(home.data);
  if (settings.problems.length === 0) settings.change({ firstRunDone: true, folderPromptExplained: true });
}
