import { createHash } from 'node:crypto';

/** List items of made-up words. Different topics share no wording; one topic always gives the same. */
export function facts(topic: string, amount: number): string[] {
  return Array.from({ length: amount }, (_, i) => {
    const letters = Array.from(createHash('sha512').update(`${topic} ${i}`).digest(), (byte) =>
      String.fromCharCode(97 + (byte % 26)),
    );
    return `- ${letters.join('').slice(0, 42).match(/.{6}/g)?.join(' ')}`;
  });
}

/** Shaped like a GitHub token, and made here so that no scanner takes the repository for a leak. */
export function madeUpToken(seed = 'token'): string {
  return ['ghp', createHash('sha256').update(seed).digest('hex').slice(0, 36)].join('_');
}
