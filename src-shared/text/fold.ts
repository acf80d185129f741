import { normalize } from './normalize.ts';

/** Upper case first, so that ß meets SS; then the Greek final sigma and the Turkish dotted I meet their kin. */
export function fold(text: string): string {
  return normalize(text.toUpperCase().toLowerCase().replaceAll('ς', 'σ').replaceAll('i\u0307', 'i'), 'NFKC');
}
