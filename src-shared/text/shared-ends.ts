/** Two versions of a long text mostly differ in one place. What lies around it needs no closer look. */

export interface SharedEnds {
  /** How many items both start with, and how many of the others both end with. */
  readonly head: number;
  readonly tail: number;
}

export function sharedEndsOf<Item>(one: ArrayLike<Item>, other: ArrayLike<Item>): SharedEnds {
  const shortest = Math.min(one.length, other.length);
  let head = 0;
  let tail = 0;
  while (head < shortest && one[head] === other[head]) head++;
  while (tail < shortest - head && one[one.length - 1 - tail] === other[other.length - 1 - tail]) tail++;
  return { head, tail };
}
