/** Comparing the names of notes and folders. */
import { normalize } from './normalize.ts';

const SHORTEST_STEM = 3;

/** A name as `[[name]]` links are matched: without case, or the marks between its words. */
export function slugOf(name: string): string {
  return normalize(name)
    .toLowerCase()
    .replace(/\.md$|[^\p{L}\p{N}]/gu, '');
}

export function areSimilarNames(a: string, b: string): boolean {
  const stems = [a, b].map((name) => slugOf(name).replace(/v?\d+$/, ''));
  const [short = '', long = ''] = stems.toSorted((x, y) => x.length - y.length);
  return short.length >= SHORTEST_STEM && (long.startsWith(short) || long.endsWith(short));
}
