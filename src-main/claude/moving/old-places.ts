/** Where a computer kept things, in its own spelling. A backup holds this, so that another computer can find its own places for them. */
import * as z from 'zod/mini';

export const oldPlaces = z.object({
  platform: z.string(),
  home: z.string(),
  configFolders: z.array(z.string()),
  desktopRoots: z.array(z.string()),
  otherAgents: z.optional(z.object({ codex: z.string(), gemini: z.string(), opencode: z.string() })),
  projects: z.array(
    z.object({
      /** For memory whose project is not known, the memory folder itself. */
      folder: z.string(),
      /** Its git remotes, without credentials. */
      remotes: z.array(z.string()),
      /** The one in use comes first. */
      memoryFolders: z.array(z.string()),
    }),
  ),
});

export type OldPlaces = z.infer<typeof oldPlaces>;
export type OldProject = OldPlaces['projects'][number];

/** Both are only claims. */
export interface OldFile {
  readonly path: string;
  readonly store: string;
  /** What it last held, which tells what it imports. */
  readonly text?: () => string | null;
}
