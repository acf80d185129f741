import * as z from 'zod/mini';
import type { BackupState, Imported, ImportPreview, Move } from '../domain/backup.ts';
import type { BackedUp } from '../domain/model.ts';
import { reads, takes } from './method.ts';
import type { DryRun } from './views.ts';

export const backupMethods = {
  /** `changed` is sent as a backup or an import goes on. */
  backupState: reads({}).returns<BackupState>(),
  /** Makes or updates a backup there, and keeps it up to date from then on. */
  backUpTo: takes({ folder: z.string() }, { mainOnly: true }).returns<BackedUp>(),
  backUpNow: takes({}).returns<BackedUp>(),
  /** The backup stays where it is. */
  stopBackingUp: takes({}).returns<void>(),
};

/** An old folder and where it lies here. It holds for all that is below it. */
const folderPair = z.object({ from: z.string(), to: z.string() });

const importRequest = {
  folder: z.string(),
  /** One of the `Computer` ids in a folder that several share. */
  computer: z.optional(z.string()),
  map: z.optional(z.array(folderPair)),
};

export const importMethods = {
  /** What is there, and where it would go. It changes nothing. */
  importPreview: takes(importRequest, { mainOnly: true }).returns<ImportPreview>(),
  /** Adds to the history, and writes no memory file. The repair `set-up` does that. */
  importHistory: takes(importRequest, { mainOnly: true }).returns<Imported>(),
  /** What `importHistory` would add, and with `restore`, what a set-up would then write. It changes nothing. */
  importDryRun: takes(
    { ...importRequest, restore: z.boolean(), withCode: z.boolean() },
    { mainOnly: true, exactOnly: true },
  ).returns<{ readonly imported: Imported; readonly setUp: DryRun | null }>(),
  /** What earlier imports hold for this computer. */
  move: takes({}).returns<Move>(),
  /** Corrects a match, and takes the imported history along. `to` is a `WorkFolder.key`; null lets the project wait. */
  matchProject: takes({ project: z.string(), to: z.nullable(z.string()) }).returns<Move>(),
  matchProjectToFolder: takes({ project: z.string(), folder: z.string() }, { mainOnly: true }).returns<Move>(),
};
