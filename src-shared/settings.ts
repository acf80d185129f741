/** The user's choices. They live in `settings.json` beside the history, and apply at once. */
import * as z from 'zod/mini';

export const settingsSchema = z.object({
  /** The first-run screen shows until this is set. */
  firstRunDone: z.boolean(),
  /** Until this is set, the app stays out of the folders that macOS would ask the user about. */
  folderPromptExplained: z.boolean(),
  /** Past this many megabytes, old versions are thinned. */
  storageCapMb: z.int().check(z.gte(1)),
  /** From this hour until morning, a closed desktop app raises no alert. */
  desktopQuietFromHour: z.nullable(z.int().check(z.gte(0), z.lte(23))),
  /** A closed desktop app alerts only if a scheduled task would be missed. */
  desktopOnlyIfTaskDue: z.boolean(),
});

export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  firstRunDone: false,
  folderPromptExplained: false,
  storageCapMb: 1000,
  desktopQuietFromHour: null,
  desktopOnlyIfTaskDue: false,
};
