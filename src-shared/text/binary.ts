import { decode } from './encoding.ts';

const SNIFFED_BYTES = 8000;
const CONTROL = /(?![\s\0])(?=\p{ASCII})\p{Cc}/gu;
/** It starts a colour code. */
const ESCAPE = '\u001B';
const NOISY = 0.05;

/** Zero bytes alone are the padding of a text whose write was cut short. */
export function isBinary(bytes: Uint8Array): boolean {
  const { text } = decode(bytes.subarray(0, SNIFFED_BYTES));
  const controls = text.match(CONTROL)?.filter((each) => each !== ESCAPE).length ?? 0;
  return controls > (text.includes('\0') ? 0 : text.length * NOISY);
}
