/** A three-way merge of JSON values, by key. */
import { isDeepStrictEqual } from 'node:util';
import { mapSides } from '../../../src-shared/merge/stretches.ts';
import type { Sides } from '../../../src-shared/merge/stretches.ts';
import { asObject } from '../../system/json.ts';

export interface JsonRules {
  /** What names an item of a list, so that it is known again after a change. */
  identityOf(item: unknown): string;
  /** The value for a key that both sides changed, where they are not both objects or lists. */
  settle(key: string, values: Sides<unknown>): unknown;
}

/** An absent value is undefined. */
export function mergeJson(values: Sides<unknown>, rules: JsonRules, key = ''): unknown {
  const { base, earlier, later } = values;
  if (isDeepStrictEqual(earlier, base) || isDeepStrictEqual(earlier, later)) return later;
  if (isDeepStrictEqual(later, base)) return earlier;
  if (Array.isArray(earlier) && Array.isArray(later)) {
    const items = mapSides(values, (list) => (Array.isArray(list) ? byIdentity(list, rules) : new Map()));
    return [...mergeEntries(items, rules).values()];
  }
  if (asObject(earlier) && asObject(later)) {
    const fields = mapSides(values, (object) => new Map(Object.entries(asObject(object) ?? {})));
    return Object.fromEntries(mergeEntries(fields, rules));
  }
  return rules.settle(key, values);
}

/** An item that stands twice keeps both places. */
function byIdentity(list: readonly unknown[], rules: JsonRules): Map<string, unknown> {
  const items = new Map<string, unknown>();
  for (const [place, item] of list.entries()) {
    const identity = rules.identityOf(item);
    items.set(items.has(identity) ? `${identity} ${place}` : identity, item);
  }
  return items;
}

/** In the later side's order. What only the earlier side has follows the entry that it followed there. */
function mergeEntries(sides: Sides<ReadonlyMap<string, unknown>>, rules: JsonRules): Map<string, unknown> {
  const followers = new Map<string | null, string[]>();
  let above: string | null = null;
  for (const key of sides.earlier.keys()) {
    if (sides.later.has(key)) {
      above = key;
      continue;
    }
    const following = followers.get(above) ?? [];
    following.push(key);
    followers.set(above, following);
  }
  const keys = [
    ...(followers.get(null) ?? []),
    ...[...sides.later.keys()].flatMap((key) => [key, ...(followers.get(key) ?? [])]),
  ];
  const merged = new Map<string, unknown>();
  for (const key of keys) {
    const value = mergeJson(
      mapSides(sides, (entries) => entries.get(key)),
      rules,
      key,
    );
    if (value !== undefined) merged.set(key, value);
  }
  return merged;
}
