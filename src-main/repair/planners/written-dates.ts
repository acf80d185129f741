/** Dates as they stand in headings and entries. A date without its year says nothing about order, and is not read. */
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const YEAR = String.raw`(?<year>20\d\d)`;
const MONTH = String.raw`(?<month>1[0-2]|0?[1-9])`;
const MONTH_NAME = String.raw`\b(?<month>${MONTHS.join('|')})[a-z]{0,6}\.?`;
const DAY = String.raw`(?<day>[0-3]?\d)(?:st|nd|rd|th)?`;

const FORMS = [
  `${YEAR}[-/._年]${MONTH}(?:[-/._月]${DAY})?`,
  String.raw`${DAY}\.${MONTH}\.${YEAR}`,
  `${MONTH_NAME} ${DAY},? ${YEAR}`,
  String.raw`(?:${DAY}\.? )?${MONTH_NAME},? ${YEAR}`,
].map((form) => new RegExp(String.raw`(?<!\d)${form}(?!\d)`, 'i'));

export function dateIn(text: string): number | null {
  const found = FORMS.map((form) => form.exec(text)?.groups).find(Boolean);
  if (!found) return null;
  const { year = '', month = '', day = '1' } = found;
  const named = MONTHS.indexOf(month.toLowerCase());
  return Date.UTC(Number(year), named >= 0 ? named : Number(month) - 1, Number(day));
}
