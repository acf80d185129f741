/** What the fields of a foreign history may hold, whether they come from a database or from an export. */
import * as z from 'zod/mini';
import { damaged } from '../../../history/foreign-faults.ts';

const LONGEST_PATH = 32_767;
/** A clock may have been wrong by years, and that must not cost anyone their history. */
const LATEST_TIME = Date.UTC(2200, 0);
const PERMISSIONS = 0o777;

export const filePath = z.string().check(z.minLength(1), z.maxLength(LONGEST_PATH));
export const storeName = z.string().check(z.maxLength(100));
export const hash = z.nullable(z.string().check(z.regex(/^[0-9a-f]{64}$/)));
export const time = z.int().check(z.gte(0), z.lt(LATEST_TIME));
export const origin = z.enum(['first', 'own', 'change']);
export const source = z.enum(['watched', 'transcript', 'import']);

export const fileMode = z.pipe(
  z.nullable(z.int()),
  z.transform((mode) => (mode === null ? null : mode & PERMISSIONS)),
);

/** `resume` is dropped with every other unknown field: the window offers that command for a terminal. */
export const author = z.nullable(
  z.object({
    session: z.string(),
    title: z.nullable(z.string()),
    certainty: z.enum(['known', 'likely', 'possible']),
    subagent: z.optional(z.string()),
  }),
);

/** Undefined, which no field accepts, if it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function checked<Value>(schema: z.ZodMiniType<Value>, value: unknown, subject: string): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path[0];
  throw damaged(field === undefined ? `${subject} cannot be read` : `${subject} has no valid “${String(field)}”`);
}
