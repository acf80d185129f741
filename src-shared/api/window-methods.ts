/** What the window asks so that it need not work anything out by itself. */
import * as z from 'zod/mini';
import type { MemoryOnDay, NoteGraph, PastNote, PastNoteSummary, SavedSkills, TextToCopy } from '../domain/memory.ts';
import { id, index, reads, takes } from './method.ts';

/** The skills that these files belong to, each as a folder or as a zip. */
export const skillsToSave = { files: z.array(id), asZip: z.boolean() };

/** It stands for its own end, in local time. */
const day = z.iso.date();

export const windowMethods = {
  memoryOnDay: reads({ project: z.optional(id), day }).returns<MemoryOnDay>(),
  deletedNotes: reads({ project: z.optional(id) }).returns<readonly PastNoteSummary[]>(),
  /** Null if it did not exist on that day. Without a day, its last text. */
  pastNote: reads({ file: id, day: z.optional(day) }).returns<PastNote | null>(),
  noteGraph: reads({ project: z.optional(id), day: z.optional(day) }).returns<NoteGraph>(),
  saveSkills: takes({ ...skillsToSave, folder: z.string() }, { mainOnly: true }).returns<SavedSkills>(),
  /** The file as it is now, whatever was forgotten of it; with `passages`, those that start at these lines of its body. */
  textToCopy: reads({ file: id, passages: z.optional(z.array(index)) }).returns<TextToCopy>(),
  /** An error's message, with the file that it is about called by the name that the user knows. */
  withFileName: reads({ message: z.string() }).returns<string>(),
};

export type WindowMethodName = keyof typeof windowMethods;
