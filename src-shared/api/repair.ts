/** What the window may ask to have written. */
import * as z from 'zod/mini';
import { draft } from './editing-methods.ts';
import { FIXES } from './fixes.ts';
import { id, index } from './method.ts';

export const repair = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('restore'), version: id }),
  /**
   * Brings back what was lost and keeps what was written since. With `lines`, only those: each is named by
   * its file's `after` version and its place in `lostLines`. With `into`, a `WorkFolder.key`, the text of a removed
   * worktree or project goes to that folder.
   */
  z.object({
    kind: z.literal('recover'),
    incident: id,
    lines: z.optional(z.array(z.object({ after: id, index }))),
    into: z.optional(z.string()),
  }),
  /** Recovers several incidents in one operation. */
  z.object({ kind: z.literal('recover-all'), incidents: z.array(id) }),
  /** Takes back one version's change and keeps what was written since. */
  z.object({ kind: z.literal('revert'), version: id }),
  /** Brings back that version's lines with these numbers, counted from 1 as in a diff's removed rows. */
  z.object({ kind: z.literal('lines'), version: id, numbers: z.array(z.int().check(z.positive())) }),
  /** Brings back the line of a search hit that is gone. */
  z.object({ kind: z.literal('line'), version: id, text: z.string() }),
  /** What the `undo` method does, with a preview. */
  z.object({ kind: z.literal('undo'), operation: id }),
  /** Puts the folder that holds this file back to a moment. Newer files stay. */
  z.object({ kind: z.literal('folder'), file: id, at: z.iso.datetime() }),
  /**
   * Adds a task group's stranded lines to the shared file: all, or those at these places in `stranded`. The shared
   * file's own latest version stands for every group.
   */
  z.object({ kind: z.literal('adopt'), version: id, lines: z.optional(z.array(index)) }),
  /** One of the check-up's repairs, for the file that its finding offers it for, and for `others` of its group. */
  z.object({ kind: z.literal('fix'), fix: z.enum(FIXES), file: id, others: z.optional(z.array(id)) }),
  /** Copies the `.claude/memory` folder of the project with this `NewPlace` id to where Claude reads its memory. */
  z.object({ kind: z.literal('copy-unloaded'), to: z.hash('sha256') }),
  /** Copies the memory folder that holds this file to where the project with this `NewPlace` id reads it. */
  z.object({ kind: z.literal('relink'), file: id, to: z.hash('sha256') }),
  /** Adds a note's passages to the CLAUDE.md of the folder with this key: all, or those that start at these lines. */
  z.object({ kind: z.literal('share'), version: id, folder: z.string(), lines: z.optional(z.array(index)) }),
  /** Copies the skills that these files belong to into Claude Code's skills folder. */
  z.object({ kind: z.literal('copy-skills'), files: z.array(id).check(z.minLength(1)) }),
  /**
   * Brings the stale task copies of one shared file, or of all, up to date. With `keep`, the lines that only tasks
   * hold are first added to the shared file.
   */
  z.object({ kind: z.literal('refresh'), file: z.optional(id), keep: z.optional(z.boolean()) }),
  /**
   * Adds what imported histories last held to the files here. `code` has the files of the `CodeOffer`s that were
   * ticked. With `projects`, which are `ProjectMatch` keys, only theirs.
   */
  z.object({ kind: z.literal('set-up'), code: z.optional(z.array(id)), projects: z.optional(z.array(z.string())) }),
  /** Saves a draft, merged with what was written meanwhile, or with `replace` in its place. */
  z.object({ kind: z.literal('edit'), ...draft, replace: z.optional(z.boolean()) }),
  /** Deletes a note with its index line. Links to it become plain words. */
  z.object({ kind: z.literal('delete-note'), file: id }),
  /** Renames a note within its folder, with the links to it. */
  z.object({ kind: z.literal('rename-note'), file: id, name: z.string() }),
]);
export type Repair = z.infer<typeof repair>;
