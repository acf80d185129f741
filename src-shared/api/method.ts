/** How a method is declared, and the inputs that many share. */
import * as z from 'zod/mini';

export interface Method<Schema, Result> {
  readonly input: Schema;
  /** It takes a path, which the user has picked in the system's own dialog. The window cannot call it. */
  readonly mainOnly?: boolean;
  /** Never set: it carries the result's type. */
  readonly result?: { readonly type: Result };
}

export function takes<Shape extends z.core.$ZodShape>(
  shape: Shape,
  options: { readonly mainOnly?: boolean } = {},
): { returns: <Result>() => Method<z.ZodMiniObject<Shape>, Result> } {
  return { returns: () => ({ input: z.object(shape), ...options }) };
}

export const id = z.int().check(z.positive());
export const index = z.int().check(z.nonnegative());
export const pageSize = z.int().check(z.gte(1), z.lte(1000));
