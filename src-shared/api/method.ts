/** How a method is declared, and the inputs that many share. */
import * as z from 'zod/mini';

interface Restrictions {
  /** It takes a path, or gives an answer of any size, so the window cannot call it. */
  readonly mainOnly?: boolean;
  /** Its answer cannot be masked, so only the command line can call it. */
  readonly exactOnly?: boolean;
  /** Its answer keeps its keys, because it will be written back to the file. Never for a read, which Claude can ask for. */
  readonly unmasked?: boolean;
}

export interface Method<Schema, Result, IsRead extends boolean = boolean> extends Restrictions {
  readonly input: Schema;
  readonly isRead: IsRead;
  /** Never set: it carries the result's type. */
  readonly result?: { readonly type: Result };
}

export function takes<Shape extends z.core.$ZodShape>(
  shape: Shape,
  restrictions: Restrictions = {},
): { returns: <Result>() => Method<z.ZodMiniObject<Shape>, Result, false> } {
  return { returns: () => ({ input: z.object(shape), isRead: false, ...restrictions }) };
}

/** Like `takes`, for a method that writes nothing and needs neither a scan nor a lock. */
export function reads<Shape extends z.core.$ZodShape>(
  shape: Shape,
  restrictions: Restrictions = {},
): { returns: <Result>() => Method<z.ZodMiniObject<Shape>, Result, true> } {
  return { returns: () => ({ input: z.object(shape), isRead: true, ...restrictions }) };
}

/** Drops unknown fields, and names the wrong ones without quoting their values. */
export function checkedInput(name: string, schema: z.ZodMiniType, input: unknown): unknown {
  const checked = schema.safeParse(input);
  if (checked.success) return checked.data;
  const fields = checked.error.issues.map((issue) => issue.path.join('.') || 'input');
  throw new Error(`“${name}” was given an invalid ${fields.join(', ')}.`);
}

export const id = z.int().check(z.positive());
export const index = z.int().check(z.nonnegative());
export const pageSize = z.int().check(z.gte(1), z.lte(1000));
