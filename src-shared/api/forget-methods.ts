import * as z from 'zod/mini';
import type { ForgetPreview, Forgotten } from '../domain/storage.ts';
import { id, takes } from './method.ts';

const subject = z.discriminatedUnion('what', [
  z.object({ what: z.literal('text'), text: z.string() }),
  z.object({ what: z.literal('file'), file: id }),
  z.object({ what: z.literal('key'), incident: id }),
]);
export type ForgetSubject = z.infer<typeof subject>;

export const forgetMethods = {
  /** What forgetting would do. It changes nothing. */
  forgetPreview: takes({ subject }).returns<ForgetPreview>(),
  forgetPathPreview: takes({ path: z.string() }, { mainOnly: true }).returns<ForgetPreview>(),
  forgetFile: takes({ file: id }).returns<Forgotten>(),
  forgetText: takes({ text: z.string() }).returns<Forgotten>(),
  /** Takes the keys of a `secret` notice out of their file, then out of the history. */
  removeAndForget: takes({ incident: id }).returns<Forgotten>(),
};

export type ForgetMethodName = keyof typeof forgetMethods;
