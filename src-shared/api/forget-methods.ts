import * as z from 'zod/mini';
import type { Forgotten } from '../domain/storage.ts';
import { id, takes } from './method.ts';

export const forgetMethods = {
  forgetFile: takes({ file: id }).returns<Forgotten>(),
  forgetText: takes({ text: z.string() }).returns<Forgotten>(),
  /** Takes the keys of a `secret` notice out of their file, then out of the history. */
  removeAndForget: takes({ incident: id }).returns<Forgotten>(),
};

export type ForgetMethodName = keyof typeof forgetMethods;
