/** Unicode normalisation whose time grows with the text, and no faster. Use it for anything that a user wrote. */

/**
 * `String.normalize` sorts each run of combining marks in quadratic time. No language needs 30 in a row (UAX #15,
 * “Stream-Safe Text Format”). The two half-width Japanese sound marks are letters that turn into combining marks.
 */
const FULL_RUN_OF_MARKS = /([\p{M}\uFF9E\uFF9F]{30})/u;

/** A longer run of marks is put in order 30 at a time. */
export function normalize(text: string, form: 'NFC' | 'NFD' | 'NFKC' = 'NFC'): string {
  if (!FULL_RUN_OF_MARKS.test(text)) return text.normalize(form);
  return text
    .split(FULL_RUN_OF_MARKS)
    .map((piece) => piece.normalize(form))
    .join('');
}
