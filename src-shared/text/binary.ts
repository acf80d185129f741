import { decode } from './encoding.ts';

const SNIFFED_BYTES = 8000;
/** Control characters, but for white space and the escape that starts a colour code. */
const CONTROL = /(?![\t-\r\0\x1b])(?=\p{ASCII})\p{Cc}/gu;
const NOISY = 0.05;

/** Zero bytes alone are the padding of a text whose write was cut short. */
export function isBinary(bytes: Uint8Array): boolean {
  const { text } = decode(bytes.subarray(0, SNIFFED_BYTES));
  const controls = text.match(CONTROL)?.length ?? 0;
  return controls > (text.includes('\0') ? 0 : text.length * NOISY);
}
