/** What the window asks so that it need not work anything out by itself. */
import * as z from 'zod/mini';
import type { TextToCopy } from '../domain/memory.ts';
import { id, index, reads } from './method.ts';

export const windowMethods = {
  /** The file as it is now, whatever was forgotten of it; with `passages`, those that start at these lines of its body. */
  textToCopy: reads({ file: id, passages: z.optional(z.array(index)) }).returns<TextToCopy>(),
  /** An error's message, with the file that it is about called by the name that the user knows. */
  withFileName: reads({ message: z.string() }).returns<string>(),
};

export type WindowMethodName = keyof typeof windowMethods;
