/** The window's way to an import: it names no path, so the main process asks for the folder and holds on to it. */
import * as z from 'zod/mini';
import type { Imported, ImportPreview } from '../domain/backup.ts';
import { takes } from './method.ts';

const oneComputer = { computer: z.optional(z.string()) };

export const movingMethods = {
  /** Asks the user for a folder, and gives it back to be shown; null if they cancel. */
  chooseBackup: takes({}).returns<string | null>(),
  previewChosenBackup: takes(oneComputer).returns<ImportPreview>(),
  importChosenBackup: takes(oneComputer).returns<Imported>(),
  /** Asks the user where the project is here, and corrects its match unless they cancel. */
  matchProjectToChosenFolder: takes({ project: z.string() }).returns<void>(),
};
